#include <cerrno>
#include <fstream>
#include <system_error>

#include "server/cli/commands.hpp"
#include "server/cli/content.hpp"
#include "server/cli/first_picture.hpp"
#include "server/net/loop.hpp"
#include "server/pipeline/pipeline.hpp"

namespace orrery::cli {

void check_output_folder(const std::filesystem::path& file) {
  const std::filesystem::path folder = std::filesystem::absolute(file).parent_path();
  if (!std::filesystem::is_directory(folder)) {
    throw protocol::Error("bad_option",
                          "Cannot write into " + folder.string() + ": there is no such folder.");
  }
  if (std::filesystem::is_directory(file)) {
    throw protocol::Error("bad_option", "Cannot write " + file.string() + ": it is a folder.");
  }
}

int run(const SnapshotCommand& command) {
  check_output_folder(command.output);
  const Content content(command.content);
  const pipeline::Job job =
      api::snapshot_job(content.scenes, protocol::read_link(command.link), command.width, command.height,
                        command.kind, net::Loop().unix_s(), content.scenes.language_for(command.language));
  pipeline::Result result;
  on_a_working_device(command.content, [&](gl::DeviceWish device) {
    pipeline::Pipeline pipeline({.device = device});
    result = draw_first_picture(pipeline, job);
    return 0;
  });

  std::ofstream file(command.output, std::ios::binary);
  file << *result.outputs.front().bytes << std::flush;
  if (!file)
    throw std::system_error(errno, std::generic_category(), "Cannot write " + command.output.string());
  return 0;
}

}  // namespace orrery::cli
