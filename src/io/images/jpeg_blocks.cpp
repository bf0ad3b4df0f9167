#include "io/images/jpeg_blocks.hpp"

#include <algorithm>
#include <csetjmp>
#include <cstdio>

// After <cstdio>, which it needs.
#include <jpeglib.h>

namespace sconce::io {
namespace {

/// Each band of frequencies gets Huffman tables of its own, and a run of blocks without it takes one code.
std::vector<jpeg_scan_info> scans_for(int planes) {
    std::vector<jpeg_scan_info> scans;
    constexpr std::array band_starts{0, 1, 3, 10, 28, 64};
    for (size_t band = 0; band + 1 < band_starts.size(); ++band) {
        for (int plane = 0; plane < planes; ++plane)
            scans.push_back({1, {plane}, band_starts[band], band_starts[band + 1] - 1, 0, 0});
    }
    return scans;
}

/// libjpeg's state for one file.
class Writer {
public:
    Writer() {
        jpeg_.err = jpeg_std_error(&errors_);
        jpeg_.client_data = &failure_;
        errors_.error_exit = [](j_common_ptr jpeg) { std::longjmp(*static_cast<std::jmp_buf*>(jpeg->client_data), 1); };
    }
    Writer(const Writer&) = delete;
    Writer& operator=(const Writer&) = delete;
    ~Writer() {
        jpeg_destroy_compress(&jpeg_);
        std::free(file_);
    }

    Bytes write(Size size, std::span<const JpegPlane> planes, std::span<const jpeg_scan_info> scans) {
        if (setjmp(failure_) != 0) throw Error{"the JPEG encoder failed"};
        jpeg_create_compress(&jpeg_);
        jpeg_mem_dest(&jpeg_, &file_, &file_size_);
        jpeg_.image_width = size.width;
        jpeg_.image_height = size.height;
        jpeg_.input_components = static_cast<int>(planes.size());
        jpeg_.in_color_space = planes.size() == 1 ? JCS_GRAYSCALE : JCS_YCbCr;
        jpeg_set_defaults(&jpeg_);
#if JPEG_LIB_VERSION >= 70
        jpeg_calc_jpeg_dimensions(&jpeg_);
#endif
        jpeg_.scan_info = scans.data();
        jpeg_.num_scans = static_cast<int>(scans.size());
        jpeg_.optimize_coding = TRUE;

        const Size grid{(size.width + block_side - 1) / block_side, (size.height + block_side - 1) / block_side};
        std::array<jvirt_barray_ptr, 3> arrays{};
        for (size_t i = 0; i < planes.size(); ++i) {
            describe(static_cast<int>(i), planes[i].steps);
            arrays[i] = jpeg_.mem->request_virt_barray(common(), JPOOL_IMAGE, FALSE, grid.width, grid.height, 1);
        }
        jpeg_write_coefficients(&jpeg_, arrays.data());
        for (size_t i = 0; i < planes.size(); ++i) fill(arrays[i], grid, planes[i]);
        jpeg_finish_compress(&jpeg_);
        return {file_, file_ + file_size_};
    }

private:
    j_common_ptr common() { return reinterpret_cast<j_common_ptr>(&jpeg_); }

    void describe(int plane, const Block& steps) {
        std::array<unsigned, block_area> table{};
        std::ranges::copy(steps, table.begin());
        jpeg_add_quant_table(&jpeg_, plane, table.data(), 100, TRUE);
        jpeg_component_info& component = jpeg_.comp_info[plane];
        component.h_samp_factor = component.v_samp_factor = 1;
        component.quant_tbl_no = plane;
    }

    void fill(jvirt_barray_ptr array, Size grid, const JpegPlane& plane) {
        int16_t level = 0;
        for (uint32_t y = 0; y < grid.height; ++y) {
            JBLOCKROW row = jpeg_.mem->access_virt_barray(common(), array, y, 1, TRUE)[0];
            for (uint32_t x = 0; x < grid.width; ++x) {
                std::ranges::copy(plane.blocks[size_t{y} * grid.width + x].value_or(Coefficients{level}), row[x]);
                level = row[x][0];
            }
        }
    }

    jpeg_compress_struct jpeg_{};
    jpeg_error_mgr errors_{};
    std::jmp_buf failure_{};
    unsigned char* file_ = nullptr;
    unsigned long file_size_ = 0;
};

}  // namespace

Bytes encode_jpeg_blocks(Size size, std::span<const JpegPlane> planes) {
    return Writer{}.write(size, planes, scans_for(static_cast<int>(planes.size())));
}

}  // namespace sconce::io
