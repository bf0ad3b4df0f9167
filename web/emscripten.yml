name: sconce-emscripten
channels:
  - conda-forge
  - nodefaults
dependencies:
  - emscripten=4.0.9
