#include <sconce/device.hpp>

#include <wgpu.h>

#include <cctype>

#include "gpu/shared.hpp"

namespace sconce {
namespace {

using Instance = gpu::Handle<WGPUInstance, wgpuInstanceRelease>;
using AdapterHandle = gpu::Handle<WGPUAdapter, wgpuAdapterRelease>;
using DeviceHandle = gpu::Handle<WGPUDevice, wgpuDeviceRelease>;

constexpr std::pair<WGPUFeatureName, const char*> optional_features[] = {
    {WGPUFeatureName_ShaderF16, "shader-f16"},
    {WGPUFeatureName_TimestampQuery, "timestamp-query"},
    {WGPUFeatureName_TextureCompressionBC, "texture-compression-bc"},
};

struct Adapter {
    AdapterHandle handle;
    AdapterInfo info;
    WGPUAdapterType type;
};

std::string to_string(WGPUStringView view) {
    if (!view.data) return {};
    return view.length == WGPU_STRLEN ? std::string{view.data} : std::string{view.data, view.length};
}

Instance create_instance() {
    // No OpenGL: it lacks what compute needs, and probing it is slow.
    const WGPUInstanceExtras extras{.chain = {.sType = static_cast<WGPUSType>(WGPUSType_InstanceExtras)},
                                    .backends = WGPUInstanceBackend_Primary};
    const WGPUInstanceDescriptor descriptor{.nextInChain = &extras.chain};
    return Instance{wgpuCreateInstance(&descriptor)};
}

/// Discrete GPUs first, then integrated ones, then software.
std::vector<Adapter> list_adapters(WGPUInstance instance) {
    std::vector<WGPUAdapter> handles(wgpuInstanceEnumerateAdapters(instance, nullptr, nullptr));
    wgpuInstanceEnumerateAdapters(instance, nullptr, handles.data());
    std::vector<Adapter> adapters;
    for (WGPUAdapter handle : handles) {
        WGPUAdapterInfo info{};
        wgpuAdapterGetInfo(handle, &info);
        adapters.push_back(
            {AdapterHandle{handle},
             {to_string(info.device), to_string(info.description), info.adapterType == WGPUAdapterType_CPU},
             info.adapterType});
        wgpuAdapterInfoFreeMembers(info);
    }
    std::ranges::stable_sort(adapters, {}, [](const Adapter& adapter) {
        return std::pair{adapter.info.is_software, adapter.type != WGPUAdapterType_DiscreteGPU};
    });
    return adapters;
}

Adapter choose_adapter(WGPUInstance instance, const std::string& wanted) {
    const auto lower = [](unsigned char c) { return std::tolower(c); };
    std::string names;
    for (Adapter& adapter : list_adapters(instance)) {
        // Lavapipe calls itself llvmpipe.
        const std::string& name = adapter.info.name;
        const std::string known_as = name.starts_with("llvmpipe") ? name + " lavapipe" : name;
        if (wanted.empty() || std::ranges::search(known_as, wanted, {}, lower, lower)) return std::move(adapter);
        names += (names.empty() ? "" : "; ") + name;
    }
    if (names.empty()) throw Error{"no GPU was found: install a Vulkan driver, or lavapipe to render in software"};
    throw Error{"no adapter is named \"" + wanted + "\"; there is " + names};
}

}  // namespace

struct Device::State {
    void open(const DeviceOptions& options);
    void report(const char* what, WGPUStringView message) {
        if (context && context->shared().error.empty()) context->shared().error = what + to_string(message);
    }

    Instance instance = create_instance();
    Adapter adapter;
    DeviceHandle device;
    std::unique_ptr<Context> context;
};

void Device::State::open(const DeviceOptions& options) {
    adapter = choose_adapter(instance, options.adapter);
    std::vector<WGPUFeatureName> features;
    for (const auto& [feature, name] : optional_features) {
        if (!options.optional_features || !wgpuAdapterHasFeature(adapter.handle, feature)) continue;
        if (feature == WGPUFeatureName_ShaderF16 && adapter.info.is_software && !options.emulated_f16) continue;
        features.push_back(feature);
        adapter.info.features.emplace_back(name);
    }

    const auto on_lost = [](const WGPUDevice*, WGPUDeviceLostReason, WGPUStringView message, void* state, void*) {
        static_cast<State*>(state)->report("the GPU was lost: ", message);
    };
    const auto on_error = [](const WGPUDevice*, WGPUErrorType type, WGPUStringView message, void* state, void*) {
        static_cast<State*>(state)->report(
            type == WGPUErrorType_OutOfMemory ? "the GPU is out of memory: " : "WebGPU: ", message);
    };
    const WGPUDeviceDescriptor descriptor{
        .requiredFeatureCount = features.size(),
        .requiredFeatures = features.data(),
        .deviceLostCallbackInfo = {.mode = WGPUCallbackMode_AllowSpontaneous, .callback = on_lost, .userdata1 = this},
        .uncapturedErrorCallbackInfo = {.callback = on_error, .userdata1 = this},
    };
    const auto on_opened = [](WGPURequestDeviceStatus, WGPUDevice opened, WGPUStringView message, void* handle,
                              void* why) {
        *static_cast<DeviceHandle*>(handle) = DeviceHandle{opened};
        *static_cast<std::string*>(why) = to_string(message);
    };
    std::string why;
    // wgpu-native answers before it returns.
    wgpuAdapterRequestDevice(
        adapter.handle, &descriptor,
        {.mode = WGPUCallbackMode_AllowSpontaneous, .callback = on_opened, .userdata1 = &device, .userdata2 = &why});
    if (!device) throw Error{adapter.info.name + " could not be opened: " + why};
    context = std::make_unique<Context>(device);
    context->shared().decodes_bc_slowly = adapter.info.is_software && !options.emulated_f16;
}

Device::Device(const DeviceOptions& options) : state_(std::make_unique<State>()) { state_->open(options); }

Device::Device(Device&&) noexcept = default;

Device::~Device() {
    if (state_) state_->context.reset();
}

Context& Device::context() const { return *state_->context; }

const AdapterInfo& Device::adapter() const { return state_->adapter.info; }

}  // namespace sconce
