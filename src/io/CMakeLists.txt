# Global, for the programs and tests that link this layer.
set(CMAKE_FIND_PACKAGE_TARGETS_GLOBAL ON)
find_package(draco REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(OpenEXR REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(codecs REQUIRED IMPORTED_TARGET GLOBAL libjxl libjxl_cms libjxl_threads libpng libjpeg
                  libturbojpeg libwebp libwebpdemux zlib)

sconce_add_layer(io PUBLIC sconce::scene fmt::fmt nlohmann_json::nlohmann_json
                    PRIVATE draco::draco meshoptimizer::meshoptimizer OpenEXR::OpenEXR PkgConfig::codecs)
