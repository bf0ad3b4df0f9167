// A WebGPU device of Sconce's own, for native programs that have none.
#pragma once

#include <sconce/gpu.hpp>

#include <string>
#include <vector>

namespace sconce {

struct DeviceOptions {
    std::string adapter;            ///< part of an adapter's name, in any case; empty: the fastest kind there is
    bool optional_features = true;  ///< half floats, timestamps and BC textures, where the adapter has them
    /// Half floats on a software adapter too. They only slow it down, so this is for testing them.
    bool emulated_f16 = false;
};

struct AdapterInfo {
    std::string name;
    std::string driver;
    bool is_software = false;
    std::vector<std::string> features;  ///< the optional ones in use, by their WebGPU names
};

/// Has WebGPU's default limits. A validation error or a lost device throws Error at the next submit or wait.
class Device {
public:
    explicit Device(const DeviceOptions& options = {});
    ~Device();
    Device(Device&&) noexcept;
    Device& operator=(Device&&) = delete;

    [[nodiscard]] Context& context() const;
    [[nodiscard]] const AdapterInfo& adapter() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace sconce
