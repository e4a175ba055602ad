// A crowd of viewers that costs far less than the server that it measures: plain sockets on loopback, read in
// passes. It ends by itself, and prints what each viewer got as JSON.
//
//   load_client PORT COUNT WARM_UP_S SECONDS follow CODE
//   load_client PORT COUNT WARM_UP_S SECONDS drag LINK
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <ctime>
#include <string>
#include <thread>
#include <vector>

#include <fmt/format.h>
#include <sys/resource.h>

#include "tests/bench/load/viewer.hpp"

namespace {

using orrery::bench::Viewer;
using Clock = std::chrono::steady_clock;

double cpu_s() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

/// As the page does: a follower acknowledges several frames at once.
void run(std::vector<Viewer>& viewers, double seconds, bool drags) {
  const std::chrono::duration<double> pass_s(drags ? 1.0 / 60 : 0.1);
  const auto start = Clock::now();
  // A pass goes in slices, so that the viewers do not all speak at one instant.
  const std::size_t slices = drags ? 3 : 18;
  for (std::size_t slice = 0; Clock::now() < start + std::chrono::duration<double>(seconds); ++slice) {
    for (std::size_t index = slice % slices; index < viewers.size(); index += slices)
      viewers[index].step(drags);
    std::this_thread::sleep_until(start + pass_s * (slice + 1) / slices);
  }
}

int measure(const std::vector<std::string>& arguments) {
  const bool drags = arguments.at(4) == "drag";
  const double seconds = std::stod(arguments.at(3));
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);

  std::vector<Viewer> viewers;
  for (int count = std::stoi(arguments.at(1)); count > 0; --count) {
    viewers.emplace_back(std::stoi(arguments.at(0)), drags ? "" : arguments.at(5),
                         drags ? arguments.at(5) : "");
    if (drags) viewers.back().await_frame();
  }
  run(viewers, drags ? 0 : 1, false);
  fmt::print("ready\n");
  static_cast<void>(std::fflush(stdout));

  run(viewers, std::stod(arguments.at(2)), drags);
  for (Viewer& viewer : viewers) viewer.tally = {};
  const double cpu_before_s = cpu_s();
  run(viewers, seconds, drags);

  std::vector<std::string> rows;
  rows.reserve(viewers.size());
  for (const Viewer& viewer : viewers) {
    const auto [frames, cameras, least_width] = viewer.tally;
    rows.push_back(fmt::format(R"({{"fps":{},"camerasPerS":{},"leastWidth":{}}})", frames / seconds,
                               cameras / seconds, least_width));
  }
  fmt::print("{{\"cores\":{},\"viewers\":[{}]}}\n", (cpu_s() - cpu_before_s) / seconds, fmt::join(rows, ","));
  return 0;
}

}  // namespace

int main(int count, char** arguments) {
  try {
    return measure({arguments + 1, arguments + count});
  } catch (const std::exception& error) {
    static_cast<void>(std::fputs(error.what(), stderr));
    return 1;
  }
}
