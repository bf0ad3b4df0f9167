name: sconce
channels:
  - conda-forge
  - nodefaults
dependencies:
  # Tools
  - cxx-compiler=2.0.0
  - gxx=15.3.0
  - lld=22.1.6
  - cmake=4.4.4
  - ninja=1.13.2
  - ccache=4.14
  - pkg-config=0.29.2
  - patchelf=0.19.2
  - clang=22.1.0
  - clang-tools=22.1.0
  - nodejs=26.10.0
  # WebGPU, a software Vulkan driver, and what NVIDIA's driver loads on a headless machine
  - wgpu-native=27.0.4.0
  - webgpu-headers=0.0.0.2024.11.12.bac5208
  - mesa-lavapipe=26.2.3
  - libvulkan-loader=1.4.341.0
  - libegl=1.7.0
  - libglvnd=1.7.0
  # Libraries
  - glm=1.0.3
  - fmt=12.2.0
  - cli11=2.7.2
  - indicators=2.3
  - nlohmann_json=3.12.0
  - zlib=1.3.2
  - openexr=3.4.15
  - libjxl=0.12.0
  - libjpeg-turbo=3.2.0
  - libpng=1.6.59
  - libwebp=1.6.0
  - draco=1.5.7
  - meshoptimizer=1.0.1
  # Tests, and their oracles
  - gtest=1.17.0
  - rapidcheck=2023.4.13
  - embree=4.4.1
  - openimagedenoise=2.5.1
