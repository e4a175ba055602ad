#include "server/cli/first_picture.hpp"

#include <fmt/format.h>

#include "protocol/error.hpp"
#include "server/logging/log.hpp"

namespace orrery::cli {

int on_a_working_device(const ContentOptions& options, const std::function<int(gl::DeviceWish)>& command) {
  if (options.software && options.require_gpu)
    throw protocol::Error("bad_option", "--software and --require-gpu cannot both be given.");
  const gl::DeviceWish usual = options.require_gpu ? gl::DeviceWish::gpu : gl::DeviceWish::any;
  return gl::with_software_in_reserve(
      options.software ? gl::DeviceWish::software : usual, command, [](const std::string& cause) {
        logging::log(logging::Level::warning, "the GPU failed, so drawing is in software",
                     {{"cause", cause}});
      });
}

pipeline::Result draw_first_picture(pipeline::Pipeline& pipeline, pipeline::Job job) {
  pipeline::Result result = pipeline.run_now(std::move(job));
  if (!result.error) return result;
  const std::string cause =
      fmt::format("The view could not be drawn by {}: {}", pipeline.renderer_name(), *result.error);
  if (pipeline.is_gpu()) throw gl::GpuFault(cause);
  throw std::runtime_error(cause);
}

}  // namespace orrery::cli
