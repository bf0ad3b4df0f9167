#include <sconce/unwrap.hpp>

#include "unwrap/charts/growth.hpp"
#include "unwrap/fitting.hpp"
#include "unwrap/options.hpp"
#include "unwrap/pieces.hpp"
#include "unwrap/weighing.hpp"

#include <algorithm>
#include <deque>
#include <iterator>

namespace sconce {

using namespace unwrapping;

namespace {

/// Splits islands into runs that are each worth a task.
std::vector<std::span<const Island>> batches(std::span<const Island> islands) {
    constexpr size_t faces_in_a_batch = 4096;
    std::vector<std::span<const Island>> result;
    while (!islands.empty()) {
        size_t count = 0;
        for (size_t faces = 0; count < islands.size() && faces < faces_in_a_batch;)
            faces += islands[count++].faces.size();
        result.push_back(islands.first(count));
        islands = islands.subspan(count);
    }
    return result;
}

}  // namespace

class Unwrapper::Job {
public:
    Job(std::vector<UnwrapMesh> meshes, const UnwrapOptions& options, ParallelFor threads)
        : sources_(std::move(meshes)), options_(options), scheduler_(std::move(threads)) {}

    bool advance(std::chrono::milliseconds slice) {
        if (!task_.done()) scheduler_.run(task_, slice);
        const float within_stage = stage_ == fitting ? fitting_progress_ : scheduler_.progress();
        progress = std::max(progress, std::lerp(stage_.from, stage_.to, within_stage));
        return !task_.done();
    }

    float progress = 0;
    Atlas atlas;

private:
    /// Its share of the progress.
    struct Stage {
        float from;
        float to;
        bool operator==(const Stage&) const = default;
    };
    static constexpr Stage connecting{0, 0.15f};
    static constexpr Stage growing{0.15f, 0.5f};
    static constexpr Stage fitting{0.5f, 0.95f};
    static constexpr Stage assembling{0.95f, 1};

    Task run() {
        co_await connect_surfaces();
        Weights weights = weigh(sources_, connected_);
        atlas.notices = std::move(weights.notices);
        co_await grow(std::move(weights));
        connected_ = {};
        co_await fit();
        co_await assemble_pieces();
        stage_ = {1, 1};
    }

    Task connect_surfaces();
    Task grow(Weights weights);
    Task fit();
    Task assemble_pieces();

    std::vector<UnwrapMesh> sources_;
    UnwrapOptions options_;
    Scheduler scheduler_;
    Stage stage_ = connecting;
    float fitting_progress_ = 0;
    std::vector<ConnectedMesh> connected_;
    std::vector<ChartedMesh> charted_;
    Layout layout_;
    Task task_ = run();
};

Task Unwrapper::Job::connect_surfaces() {
    connected_.resize(sources_.size());
    std::vector<Task> tasks;
    for (size_t i = 0; i < sources_.size(); ++i) {
        UnwrapMesh& source = sources_[i];
        if (source.instances.empty()) source.surfaces.clear();
        if (source.instances.empty()) continue;
        ConnectedMesh& mesh = connected_[i];
        mesh = {largest_instance(source), std::vector<Surface>(source.surfaces.size())};
        const glm::dmat3 to_world{source.instances[mesh.model_instance].transform};
        for (size_t k = 0; k < mesh.surfaces.size(); ++k)
            tasks.push_back(connect(source.surfaces[k], to_world, mesh.surfaces[k]));
    }
    co_await scheduler_.all(std::move(tasks));
}

Task Unwrapper::Job::grow(Weights weights) {
    constexpr double usual_utilization = 0.6;
    stage_ = growing;
    const double size = page_size(options_);
    const double texel = options_.texels_per_metre ? 1.0 / *options_.texels_per_metre
                                                   : std::sqrt(weights.area / usual_utilization) / size;
    const double gap = 2 * padding(options_);
    const ChartScale scale{.texel = texel, .gap = gap * texel, .page = (size - gap) * texel};

    struct Batch {
        std::vector<Chart>* destination;
        std::vector<Chart> charts;
    };
    std::deque<Batch> grown;
    std::deque<GrowthMarks> marks;
    std::vector<Task> tasks;
    charted_.resize(sources_.size());
    for (size_t i = 0; i < sources_.size(); ++i) {
        const std::vector<Surface>& surfaces = connected_[i].surfaces;
        charted_[i] = {std::vector<std::vector<Chart>>(surfaces.size()), std::move(weights.instance_scales[i])};
        for (size_t k = 0; k < surfaces.size(); ++k) {
            marks.emplace_back(surfaces[k]);
            for (const std::span islands : batches(surfaces[k].islands)) {
                grown.push_back({&charted_[i].surfaces[k]});
                tasks.push_back(grow_charts(surfaces[k], islands, scale, marks.back(), grown.back().charts));
            }
        }
    }
    co_await scheduler_.all(std::move(tasks));
    for (Batch& batch : grown) std::ranges::move(batch.charts, std::back_inserter(*batch.destination));
}

Task Unwrapper::Job::fit() {
    stage_ = fitting;
    atlas.charts = count_charts(charted_);
    const int size = static_cast<int>(page_size(options_));
    const int margin = static_cast<int>(padding(options_));
    if (atlas.charts == 0) {
        layout_ = {.size = size, .pages = 1, .meshes = std::vector<MeshLayout>(charted_.size())};
    } else if (options_.texels_per_metre) {
        co_await fit_to_density(charted_, *options_.texels_per_metre, size, margin, !options_.atlas, layout_);
    } else {
        co_await fit_to_pages(charted_, size, margin, scheduler_, fitting_progress_, layout_);
    }
    atlas.size = layout_.size;
    atlas.pages = layout_.pages;
    atlas.texels_per_metre = layout_.density;
    if (layout_.squeezed_charts > 0) {
        atlas.notices.push_back("Charts longer than a page get fewer texels per metre along their length: " +
                                std::to_string(layout_.squeezed_charts));
    }
}

Task Unwrapper::Job::assemble_pieces() {
    stage_ = assembling;
    struct Assembled {
        size_t mesh;
        std::vector<UnwrappedPiece> pieces;
        double covered = 0;
    };
    std::deque<Assembled> surfaces;
    std::vector<Task> tasks;
    for (size_t i = 0; i < sources_.size(); ++i) {
        for (uint32_t k = 0; k < sources_[i].surfaces.size(); ++k) {
            Assembled& surface = surfaces.emplace_back(Assembled{i});
            tasks.push_back(assemble(sources_[i], charted_[i], layout_.meshes[i], k, surface.pieces, surface.covered));
        }
    }
    co_await scheduler_.all(std::move(tasks));
    atlas.meshes.resize(sources_.size());
    for (Assembled& surface : surfaces) {
        std::ranges::move(surface.pieces, std::back_inserter(atlas.meshes[surface.mesh]));
        atlas.utilization += surface.covered / atlas.pages;
    }
}

Unwrapper::Unwrapper(std::vector<UnwrapMesh> meshes, const UnwrapOptions& options, ParallelFor threads) {
    check(options);
    job_ = std::make_unique<Job>(std::move(meshes), options, std::move(threads));
}

Unwrapper::Unwrapper(Unwrapper&&) noexcept = default;
Unwrapper& Unwrapper::operator=(Unwrapper&&) noexcept = default;
Unwrapper::~Unwrapper() = default;

bool Unwrapper::advance(std::chrono::milliseconds slice) { return job_->advance(slice); }

float Unwrapper::progress() const { return job_->progress; }

Atlas Unwrapper::finish() && {
    while (advance(std::chrono::seconds{1})) {
    }
    return std::move(job_->atlas);
}

Atlas unwrap(std::vector<UnwrapMesh> meshes, const UnwrapOptions& options, ParallelFor threads) {
    return Unwrapper{std::move(meshes), options, std::move(threads)}.finish();
}

}  // namespace sconce
