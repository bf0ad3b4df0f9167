// Half floats where the device has them, and full floats elsewhere.
#variant F16
#if F16
enable f16;
alias half = f16;
#else
alias half = f32;
#endif
alias half2 = vec2<half>;
alias half3 = vec3<half>;
alias half4 = vec4<half>;

// naga cannot compile `saturate` for half floats.
fn saturate1(value: half) -> half { return clamp(value, 0.0, 1.0); }
fn saturate4(value: half4) -> half4 { return clamp(value, half4(0.0), half4(1.0)); }
