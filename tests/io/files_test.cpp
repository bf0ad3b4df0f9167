#include "io/files.hpp"

#include "refusal.hpp"
#include "support/folder.hpp"

namespace sconce::test {
namespace {

namespace fs = std::filesystem;

std::string text_of(const fs::path& path) { return std::string{io::as_text(read_file(path))}; }

TEST(Files, AFailedWriteLeavesWhatWasThere) {
    const Folder folder;
    write_file(folder / "a", "old");
    const auto write_both = [&] {
        io::FileBatch batch;
        batch.add(folder / "a", {io::as_bytes("new")});
        batch.add(folder.path, {});
        batch.commit();
    };
    EXPECT_REFUSED(write_both(), "is a folder");
    EXPECT_EQ(text_of(folder / "a"), "old");
    EXPECT_EQ(std::distance(fs::directory_iterator{folder.path}, {}), 1);
}

TEST(Files, ReplacingKeepsLinksAndPermissions) {
    const Folder folder;
    constexpr fs::perms own = fs::perms::owner_read | fs::perms::owner_write;
    write_file(folder / "deep/er/a", "old");
    fs::permissions(folder / "deep/er/a", own);
    fs::create_symlink("deep/er/a", folder / "link");
    write_file(folder / "link", "new");
    EXPECT_EQ(text_of(folder / "deep/er/a"), "new");
    EXPECT_EQ(fs::status(folder / "deep/er/a").permissions(), own);
}

class Sequence : public testing::Test {
protected:
    Sequence() {
        frame.view[3].x = 0.1f;
        SequenceWriter writer{path, {4, 2}, {8, 4}};
        writer.add(frame);
        frame.reactive = Image{{4, 2}, {0.5f, 0.5f, 0.5f, 1}};
        frame.reference = Image{{8, 4}, {7, 8, 9, 1}};
        writer.add(frame);
        writer.finish();
    }

    void replace(const std::string& before, const std::string& after) const {
        std::string text = text_of(path);
        write_file(path, text.replace(text.find(before), before.size(), after));
    }

    Folder folder;
    fs::path path = folder / "sequence.json";
    SequenceFrame frame{.jitter = {0.25f, -1 / 3.0f},
                        .gain = 10,
                        .color = Image{{4, 2}, {1e5f, 2, 3, 1}},
                        .depth = Image{{4, 2}, {1e-7f, 1e-7f, 1e-7f, 1}},
                        .motion = Image{{4, 2}, {-0.1f, 0.2f, 0, 1}}};
};

TEST_F(Sequence, ComesBackExactly) {
    const SequenceReader reader{path};
    ASSERT_EQ(reader.frame_count(), 2);
    EXPECT_FALSE(reader.read(0, true).reactive || reader.read(0, true).reference || reader.read(1).reference);
    const auto fields = [](const SequenceFrame& f) {
        return std::tie(f.jitter, f.delta_seconds, f.gain, f.view, f.projection, f.color, f.depth, f.motion, f.reactive,
                        f.reference);
    };
    EXPECT_TRUE(fields(reader.read(1, true)) == fields(frame));
}

TEST_F(Sequence, FaultsAreNamed) {
    write_image(folder / "depth_0001.exr", Image{{3, 2}});
    EXPECT_REFUSED(SequenceReader{path}.read(1), "depth_0001.exr: is 3x2, but the sequence's render size is 4x2");
    fs::remove(folder / "motion_0001.exr");
    EXPECT_REFUSED(SequenceReader{path}, "motion_0001.exr is missing");
    replace("color_0000", "../color_0000");
    EXPECT_REFUSED(SequenceReader{path}, "is outside the file's folder");
    replace("0.25", "\"0.25\"");
    EXPECT_REFUSED(SequenceReader{path}, "sequence.json: frames[0].jitter[0] must be a number");
}

}  // namespace
}  // namespace sconce::test
