// What `unwrap` and `bake` share: the options for an atlas, and its report.
#pragma once

#include <sconce/unwrap.hpp>

#include "arguments.hpp"
#include "report.hpp"

namespace sconce::cli {

/// --atlas, --texels-per-metre and --padding.
void declare_atlas(Arguments& arguments, UnwrapOptions& options);
/// Throws a UsageError if they contradict one another.
void check_atlas(const UnwrapOptions& options);
void report_atlas(const SceneAtlas& atlas, Report& report);

}  // namespace sconce::cli
