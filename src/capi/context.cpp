#include "capi/bridge.hpp"

namespace sconce::capi {

namespace {

// Fixed, so that running out of memory can be reported too.
thread_local std::array<char, 512> message;

SconceStatus report(SconceStatus status, const char* text) {
    std::strncpy(message.data(), text, message.size() - 1);
    return status;
}

}  // namespace

SconceStatus report_exception() noexcept {
    try {
        throw;
    } catch (const Error& error) {
        return report(sconce_invalid, error.what());
    } catch (const std::exception& error) {
        return report(sconce_failed, error.what());
    }
}

void refuse(const char* argument, const char* reason) { throw Error{std::string{argument} + " " + reason}; }

}  // namespace sconce::capi

using namespace sconce::capi;

const char* sconce_error_message() { return message.data(); }

SconceStatus sconce_context_create(WGPUDevice device, SconceContext** context) {
    return guarded([&] { create(context, device); });
}

void sconce_context_destroy(SconceContext* context) { delete context; }
