#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "server/api/exchange.hpp"
#include "server/api/snapshot_cache.hpp"
#include "server/pipeline/job.hpp"
#include "server/session/host.hpp"

namespace orrery::api {

class Guard;
class Site;

inline constexpr int largest_snapshot_px = 4096;

enum class SnapshotKind : unsigned char { jpeg, png, description };

/// The job that draws a link as a still, without its `done`. Throws protocol::Error.
/// With a `screen_ratio` it is what a screen of that size in CSS pixels, and of that density, shows.
pipeline::Job snapshot_job(const scene::Opener& scenes, const protocol::Link& link, int width, int height,
                           SnapshotKind kind, double unix_s, std::string_view language = {},
                           int screen_ratio = 0);

struct SnapshotOptions {
  /// Changes whenever the same link might give another picture: with the program, its data or its renderer.
  std::string edition;
  /// Of what may change while the server runs.
  std::function<std::size_t()> revision = [] { return 0; };
  /// Optional: as pipeline::Queue::run_errand. A link is then first opened there, which fetches the heights
  /// that it stands on.
  std::function<void(std::function<void()> task, std::function<void()> done)> errand;
  std::size_t cache_bytes = std::size_t{64} << 20U;
  int shared_s = 60;      ///< For how long a CDN may hand out a picture of "now".
  int most_waiting = 64;  ///< Half as many from one client.
  /// Pictures that are drawn and not yet downloaded, beyond the cache.
  std::size_t most_unsent_bytes = std::size_t{256} << 20U;
};

/// The Cache-Control of an answer that means "now": a browser asks again each time, and a CDN need not.
std::string caching_of_now(const Guard& guard, int shared_s);

struct SnapshotMetrics {
  std::uint64_t drawn = 0;
  std::uint64_t cache_hits = 0;
  int waiting = 0;
  std::size_t cache_bytes = 0;
};

/// /snapshot.jpg, /snapshot.png and /api/view.
class Snapshots {
 public:
  /// `draw` queues a job, whose `done` must be called on the network thread, and only while this lives.
  Snapshots(const scene::Opener& scenes, std::function<void(pipeline::Job)> draw,
            const session::HostClock& clock, SnapshotOptions options);

  void add_routes(Site& site);
  SnapshotMetrics metrics() const;

 private:
  /// One picture under way, and all who asked for it.
  struct Order {
    std::string tag;
    std::optional<double> stays_fresh_s;  ///< For a link that means "now": how long it serves others.
    double asked_s = 0;
    Pairs headers;
    std::string client;
    std::vector<Reply> replies;
  };

  /// An answer for a link that means "now", which serves whoever asks for the same soon after.
  struct Recent {
    Response response;
    double asked_s = 0;
    double until_s = 0;
  };

  void answer(const Guard& guard, const Request& request, SnapshotKind kind, const Reply& reply);
  void answer_after_errand(const Guard& guard, Request request, SnapshotKind kind, const Reply& reply);
  /// Replies from what is kept or under way, if that can be done. `headers` are those of a fixed time.
  bool share(const Request& request, const std::string& tag, const Pairs& headers, const Reply& reply);
  void check_room_for(const std::string& client) const;
  void deliver(Order& order, const pipeline::Result& result);
  Bytes counted(Bytes bytes) const;

  const scene::Opener& scenes_;
  std::function<void(pipeline::Job)> draw_;
  const session::HostClock& clock_;
  SnapshotOptions options_;
  SnapshotCache cache_;
  std::map<std::string, Recent> recent_;
  std::vector<std::shared_ptr<Order>> orders_;
  std::shared_ptr<std::atomic<std::size_t>> bytes_alive_ = std::make_shared<std::atomic<std::size_t>>();
  SnapshotMetrics metrics_;
  int errands_ = 0;
};

}  // namespace orrery::api
