// Bindings of these types take any float or depth format, including those that cannot be filtered.
alias texture_unfiltered = texture_2d<f32>;
alias sampler_unfiltered = sampler;
