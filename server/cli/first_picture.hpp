#pragma once

#include <functional>

#include "server/cli/options.hpp"
#include "server/pipeline/pipeline.hpp"

namespace orrery::cli {

/// Runs a command on the device that its options ask for. If a GPU fails at its first picture, it says so and
/// runs the command again in software.
int on_a_working_device(const ContentOptions& options, const std::function<int(gl::DeviceWish)>& command);

/// Throws, and on a GPU throws gl::GpuFault, if the job fails.
pipeline::Result draw_first_picture(pipeline::Pipeline& pipeline, pipeline::Job job);

}  // namespace orrery::cli
