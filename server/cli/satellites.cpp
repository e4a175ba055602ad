#include "server/cli/satellites.hpp"

#include <chrono>
#include <condition_variable>
#include <future>
#include <mutex>

#include "server/sky/search/names.hpp"

namespace orrery::cli {

std::jthread keep_satellites_fresh(const Content& content) {
  using std::chrono::seconds;
  if (!content.satellites) return {};
  std::promise<void> tried;
  const std::future<void> first = tried.get_future();
  std::jthread thread([&content, tried = std::move(tried)](const std::stop_token& stop) mutable {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    for (bool is_first = true; !stop.stop_requested(); is_first = false) {
      // Their names are listed here, so that no search has to wait for that.
      if (content.satellites->refresh(stop)) sky::name_lists(*content.library);
      if (is_first) tried.set_value();
      std::condition_variable_any().wait_for(lock, stop, seconds(2), [] { return false; });
    }
  });
  first.wait_for(seconds(2));
  return thread;
}

}  // namespace orrery::cli
