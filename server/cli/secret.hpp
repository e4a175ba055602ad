#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace orrery::cli {

/// The user's folder for what outlasts a run. None without a home.
std::optional<std::filesystem::path> usual_state_folder();

/// The secret in `folder`, or in the user's state folder, which is made on first use. Where none can be kept,
/// it warns and gives one that lasts for this run.
std::string kept_secret(const std::optional<std::filesystem::path>& folder);

}  // namespace orrery::cli
