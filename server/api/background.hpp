#pragma once

#include <functional>
#include <memory>

#include "server/api/route.hpp"
#include "server/pipeline/thread_pool.hpp"

namespace orrery::api {

/// A thread for answers that would hold up everyone's frames. It ends with the last of its handlers.
class Background {
 public:
  explicit Background(const char* name) : pool_(std::make_shared<pipeline::ThreadPool>(1, name)) {}

  /// Give its route a `most_at_once`, which bounds the queue.
  Handler handler(std::function<Response(const Request&)> answer) const {
    return [pool = pool_, answer = std::move(answer)](Request& request, const Reply& reply) {
      pool->post([answer, reply, held = std::make_shared<Request>(std::move(request))]() mutable {
        Response response = attempt([&] { return answer(*held); });
        held.reset();  // Its slot must be free before its sender can ask again.
        reply(std::move(response));
      });
    };
  }

 private:
  std::shared_ptr<pipeline::ThreadPool> pool_;
};

}  // namespace orrery::api
