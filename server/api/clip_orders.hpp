#pragma once

#include <list>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "server/api/clips.hpp"
#include "server/api/exchange.hpp"
#include "server/pipeline/thread_pool.hpp"

namespace orrery::api {

/// The clips that are waiting, being made and kept. It lives on the network thread, in a shared_ptr.
class ClipOrders : public std::enable_shared_from_this<ClipOrders> {
 public:
  static constexpr int most_recording = 2;
  static constexpr std::size_t most_clip_bytes = std::size_t{64} << 20U;
  /// A clip that is asked for with `wait` lives this long between two requests.
  static constexpr double patience_s = 5;
  /// A clip of "now" serves others for this long after it is made.
  static constexpr double fresh_s = 60;

  struct Wish {
    clip::Script script;
    std::string_view language;
    std::string key;
    bool is_city = false;
  };

  ClipOrders(ClipServices services, const ClipOptions& options);
  ~ClipOrders();

  /// Replies with the clip, or after `wait_s` with its progress. Throws Refusal when too many are waiting.
  void take(Wish wish, Request request, const Reply& reply, std::optional<double> wait_s);

 private:
  struct Order;
  struct Kept {
    std::string key;
    Response response;
    std::optional<double> stale_at_s;
    double wanted_until_s = 0;  ///< It is not evicted before its last asker can have come back for it.
  };

  void check_room_for(const std::string& client) const;
  void prepare(const std::shared_ptr<Order>& order, Wish wish);
  /// Runs `work` on the clips' own thread, and what it returns on the network thread.
  void aside(std::function<std::function<void(ClipOrders&)>()> work);
  void review_later(double delay_s);
  /// Moves every order on as far as it can go.
  void review();
  void answer_waiters(Order& order, int ahead);
  void record(Order& order);
  void seal(const std::shared_ptr<Order>& order);
  void deliver(Order& order, const Response& response);
  void evict();

  ClipServices services_;
  ClipOptions options_;
  std::vector<std::shared_ptr<Order>> orders_;  ///< The oldest first.
  std::list<Kept> kept_;                        ///< The last used first.
  bool is_watching_ = false;
  std::unique_ptr<pipeline::ThreadPool> thread_;
};

}  // namespace orrery::api
