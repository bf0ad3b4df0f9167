// Files: glTF scenes, images and frame sequences.
//
// A missing, truncated or inconsistent file throws an Error that names it and the cause. Every writer makes the
// folders that it needs, writes beside its target and renames, so a failure leaves what was there.
#pragma once

#include <sconce/image.hpp>
#include <sconce/scene.hpp>

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

namespace sconce {

// Bytes

using Bytes = std::vector<uint8_t>;

Bytes read_file(const std::filesystem::path& path);
void write_file(const std::filesystem::path& path, std::span<const uint8_t> bytes);
void write_file(const std::filesystem::path& path, std::string_view text);
/// For a program that is about to be killed: deletes the temporary files of writes in progress, and stalls all writers.
void abandon_writes();

// Images

enum class ImageFormat { png, jpeg, webp, exr, radiance, jpeg_xl };

/// "PNG".
std::string to_string(ImageFormat format);
/// By the name's extension: .png, .jpg, .jpeg, .webp, .exr, .hdr or .jxl, in either case.
std::optional<ImageFormat> image_format_of(const std::filesystem::path& path);

struct ImageFile {
    Image image;  ///< linear. A file with one channel is grey, and one with only red and green has no blue
    ImageFormat format = ImageFormat::png;
    uint32_t bits = 8;                ///< of each channel in the file
    bool high_dynamic_range = false;  ///< whether the file can hold values above 1
    bool premultiplied = false;       ///< whether colour is multiplied by alpha, as in EXR
    /// Whether the file says that it is in a colour space other than sRGB or Rec. 709. It is read as if it were not.
    bool foreign_colors = false;
    std::optional<ByteImage> ordinary;  ///< UltraHDR's picture for displays without HDR, as sRGB codes
};

/// Tells the format by the content. `encoding` says what integer codes stand for, where the format does not.
ImageFile read_image_file(const std::filesystem::path& path, Encoding encoding = Encoding::srgb);
/// The pixels of `read_image_file`.
Image read_image(const std::filesystem::path& path, Encoding encoding = Encoding::srgb);

enum class Channels {
    color,      ///< RGB, and alpha unless every pixel is opaque
    red,        ///< R
    red_green,  ///< R and G
    depth,      ///< red, named Z
};

struct ImageOptions {
    /// For each channel, as near as the format comes: PNG has 8 and 16, EXR 16 (where nothing overflows) and 32.
    /// 0 is the format's usual: 32 for EXR, 8 for PNG.
    uint32_t bits = 0;
    /// 1 to 100. Without it, JPEG takes 95, and WebP and JPEG XL are lossless.
    std::optional<int> quality;
    /// Keeps values above 1 where that is a choice: JPEG becomes UltraHDR, and JPEG XL holds floats.
    bool high_dynamic_range = false;
    /// UltraHDR's picture for displays without HDR, as sRGB codes of the same size. Without it, the image is clipped.
    const ByteImage* ordinary = nullptr;
    Channels channels = Channels::color;  ///< EXR only
    /// For UltraHDR, JPEG XL and EXR, in place of all the above: a small file whose relative error is the same at every
    /// brightness, as baked light needs. Alpha says how much a pixel matters, and is not stored.
    bool as_lightmap = false;
};

/// Writes linear pixels in the format that the extension names. EXR (ZIP scanlines) and Radiance are linear and never
/// clipped; the others are sRGB, clipped to [0, 1]. `to_image(codes, Encoding::srgb)` comes back as the same codes.
/// Colour is written as given, so for EXR it should be premultiplied.
void write_image(const std::filesystem::path& path, const Image& image, const ImageOptions& options = {});

// glTF

struct OpenOptions {
    /// Whether a file may refer to files outside its own folder and the folders below. URLs are never fetched.
    bool allow_outside_files = false;
};

struct SceneOptions {
    /// Decodes textures. Without it the scene's images are empty, and their formats do not matter.
    bool images = true;
    /// Gives triangles missing normals, and missing tangents under a normal map. That may split vertices; without it
    /// they are those of the file that the primitive uses, in their order.
    bool complete_vertices = true;
    /// Decodes lightmaps and probes. A bake replaces them, so it needs neither their pixels nor that they are whole.
    bool baked_light = true;
};

struct StoreOptions {
    /// Of lightmaps and other baked images: `jpeg`, which is UltraHDR, `jpeg_xl` or `exr`.
    ImageFormat format = ImageFormat::jpeg;
    /// Without it, probes are stored as placements, and a program captures them after it loads the file.
    bool probe_data = true;
};

namespace gltf {
struct Asset;
}

/// A .gltf or .glb file in memory with all that it refers to, kept as it was written so that saving loses nothing.
class Document {
public:
    /// Throws if the file requires an extension that Sconce does not know.
    explicit Document(const std::filesystem::path& path, const OpenOptions& options = {});
    /// A new file that holds `scene`, without its baked light. Its meshes, nodes and so on keep their indices.
    explicit Document(const Scene& scene);
    ~Document();
    Document(Document&&) noexcept;
    Document& operator=(Document&&) noexcept;

    /// The extensions that the file says it uses.
    [[nodiscard]] std::vector<std::string> extensions() const;
    /// The file's default scene. Nodes outside it are there too, without their meshes, lights and cameras.
    [[nodiscard]] Scene scene(const SceneOptions& options = {}) const;

    /// Splits vertices and adds texture coordinates. Every other attribute and morph target keeps its exact values, its
    /// type and its compression; Draco may reorder vertices and triangles. If it throws, nothing has changed.
    void change_meshes(std::span<const MeshChange> changes);
    /// Records the atlas of `scene`, which came from this file, and which mesh each node in it has, as SCONCE_atlas.
    void set_atlas(const Scene& scene);
    /// Removes KHR_lightmap and MOZ_lightmap, and the textures that only they used.
    void remove_lightmaps();
    /// Replaces all baked light with that of `scene`, which came from this file and through a bake: pass a BakeResult's
    /// `scene` and `atlas.changes`. If it throws, nothing has changed.
    void store_bake(const Scene& scene, std::span<const MeshChange> changes, const StoreOptions& options = {});
    /// Writes each lightmap page as a file in `folder`, with lightmaps.json as their index, and returns the files.
    std::vector<std::filesystem::path> save_lightmaps(const std::filesystem::path& folder) const;

    /// Writes one .glb, or a .gltf with its buffer and images beside it, and returns the files written. Of existing
    /// files it replaces only `path`, which may be the one that was opened, and the side files of that one.
    std::vector<std::filesystem::path> save(const std::filesystem::path& path) const;

    /// For Sconce's own layers: the JSON and the bytes.
    [[nodiscard]] gltf::Asset& asset() { return *asset_; }
    [[nodiscard]] const gltf::Asset& asset() const { return *asset_; }

private:
    std::unique_ptr<gltf::Asset> asset_;
};

/// Whether the name ends in .gltf or .glb, in either case.
bool is_gltf_path(const std::filesystem::path& path);
/// `Document{path, options}.scene()`.
Scene load_scene(const std::filesystem::path& path, const OpenOptions& options = {});

// Frame sequences: an upscaler's recorded inputs, as a sequence.json with EXR files beside it.

struct SequenceFrame {
    /// In render pixels, y down: texel (x, y) shows the scene at (x + 0.5 - jitter.x, y + 0.5 - jitter.y).
    glm::vec2 jitter{0};
    float delta_seconds = 1.0f / 60;
    float gain = 1;           ///< the pre-exposure that colour and reference are multiplied by
    glm::mat4 view{1};        ///< right-handed, looking down -z
    glm::mat4 projection{1};  ///< without jitter; clip y up, clip z in [0, 1]

    Image color;                     ///< linear, at render size like the next three
    Image depth;                     ///< red: as rasterized with `projection`
    Image motion;                    ///< red and green: previous uv minus current uv, y down, without jitter
    std::optional<Image> reactive;   ///< red
    std::optional<Image> reference;  ///< the right answer, at display size
};

/// Whether the name ends in .json, in either case.
bool is_sequence_path(const std::filesystem::path& path);

/// Checks sequence.json at once, and reads a frame's images when asked for it.
class SequenceReader {
public:
    explicit SequenceReader(const std::filesystem::path& path, const OpenOptions& options = {});
    ~SequenceReader();

    [[nodiscard]] Size render_size() const;
    [[nodiscard]] Size display_size() const;
    [[nodiscard]] size_t frame_count() const;
    /// Safe to call from several threads.
    [[nodiscard]] SequenceFrame read(size_t index, bool with_reference = false) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

class SequenceWriter {
public:
    /// `path` names the sequence.json.
    SequenceWriter(const std::filesystem::path& path, Size render_size, Size display_size);
    ~SequenceWriter();

    /// Writes the next frame's images: color_NNNN.exr and so on.
    void add(const SequenceFrame& frame);
    /// Writes sequence.json.
    void finish() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace sconce
