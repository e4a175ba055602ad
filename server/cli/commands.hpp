#pragma once

#include "server/cli/options.hpp"

/// Each returns the exit code. It throws protocol::Error for a refused link or file, and any other exception
/// for any other failure.
namespace orrery::cli {

int run(const ServeCommand& command);
int run(const SnapshotCommand& command);
int run(const ClipCommand& command);
int run(const AlmanacCommand& command);
int run(const HealthCommand& command);

/// Refuses, before any work is done, a file that has no folder to go in.
void check_output_folder(const std::filesystem::path& file);

}  // namespace orrery::cli
