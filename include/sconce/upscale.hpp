// Everything in sconce::upscale, and the frame products that go with it.
#pragma once

#include <sconce/exposure.hpp>
#include <sconce/guides.hpp>
#include <sconce/moments.hpp>
#include <sconce/spatial_upscaler.hpp>
#include <sconce/temporal_upscaler.hpp>
