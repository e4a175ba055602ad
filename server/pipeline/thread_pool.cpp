#include "server/pipeline/thread_pool.hpp"

#include <cmath>
#include <thread>
#include <utility>
#include <vector>

#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/strand.hpp>
#include <boost/asio/thread_pool.hpp>
#include <pthread.h>

namespace orrery::pipeline {

namespace asio = boost::asio;

struct ThreadPool::State {
  asio::thread_pool pool{0};
  asio::steady_timer timer{pool};
  std::vector<std::jthread> threads;
};

ThreadPool::ThreadPool(int threads, const char* name, Priority priority) : state_(std::make_unique<State>()) {
  for (int i = 0; i < threads; ++i) {
    state_->threads.emplace_back([&pool = state_->pool, name, priority] {
      pthread_setname_np(pthread_self(), name);
      lower_priority_to(priority);
      pool.attach();
    });
  }
}

ThreadPool::~ThreadPool() {
  state_->pool.stop();
  state_->threads.clear();
}

void ThreadPool::post(Task task) { asio::post(state_->pool, std::move(task)); }

ThreadPool::Strand ThreadPool::make_strand() {
  return [strand = asio::make_strand(state_->pool)](Task task) { asio::post(strand, std::move(task)); };
}

void ThreadPool::postpone(double delay_s, Task task) {
  state_->timer.expires_after(std::chrono::milliseconds(std::lround(1000 * delay_s)));
  state_->timer.async_wait([task = std::move(task)](const boost::system::error_code& cancelled) {
    if (!cancelled) task();
  });
}

}  // namespace orrery::pipeline
