#include "server/net/fan_out.hpp"

#include <algorithm>
#include <atomic>
#include <thread>
#include <utility>

namespace orrery::net {

void FanOut::add(std::shared_ptr<Writer> writer) {
  std::shared_ptr<Writers> writers = waiting_.lock();
  if (!writers || writers->empty()) {
    waiting_ = writers = std::make_shared<Writers>();
    loop_.post([writers, cores = cores_] { write(std::exchange(*writers, {}), cores); });
  }
  writers->push_back(std::move(writer));
}

void FanOut::write(const Writers& writers, int cores) {
  constexpr std::size_t writers_to_a_thread = 600;
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t index = next++; index < writers.size(); index = next++) writers[index]->try_to_write();
  };
  {
    std::vector<std::jthread> helpers;
    while (helpers.size() + 1 < std::min<std::size_t>(writers.size() / writers_to_a_thread, cores))
      helpers.emplace_back(work);
    work();
  }
  for (const auto& writer : writers) writer->go_on_writing();
}

}  // namespace orrery::net
