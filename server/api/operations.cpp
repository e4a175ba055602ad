#include "server/api/operations.hpp"

#include <ctime>
#include <filesystem>
#include <fstream>

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <unistd.h>

#include "server/api/site.hpp"

namespace orrery::api {
namespace {

/// Prometheus's text format. Debian's prometheus-cpp would install a web server of its own for this.
class Exposition {
 public:
  void family(std::string_view name, std::string_view type, std::string_view help) {
    text_ += fmt::format("# HELP {0} {1}\n# TYPE {0} {2}\n", name, help, type);
  }

  void sample(std::string_view name, std::string_view suffix, double value) {
    text_ += fmt::format("{}{} {}\n", name, suffix, value);
  }

  /// A name that ends in _total is a counter's.
  template <typename Number>
  void single(std::string_view name, std::string_view help, Number value) {
    family(name, name.ends_with("_total") ? "counter" : "gauge", help);
    sample(name, "", static_cast<double>(value));
  }

  void histogram(std::string_view name, std::string_view help, const pipeline::Histogram& durations) {
    family(name, "histogram", help);
    constexpr auto& bounds_s = pipeline::Histogram::bounds_s;
    double count = 0;
    for (std::size_t i = 0; i < durations.counts.size(); ++i) {
      count += static_cast<double>(durations.counts.at(i));
      const std::string bound = i < bounds_s.size() ? fmt::to_string(bounds_s.at(i)) : "+Inf";
      sample(name, fmt::format("_bucket{{le=\"{}\"}}", bound), count);
    }
    sample(name, "_sum", durations.sum_s);
    sample(name, "_count", count);
  }

  const std::string& text() const { return text_; }

 private:
  std::string text_;
};

void add_process_metrics(Exposition& out) {
  long size_pages = 0;
  long resident_pages = 0;
  std::ifstream("/proc/self/statm") >> size_pages >> resident_pages;
  out.single("process_resident_memory_bytes", "Resident memory.", resident_pages * sysconf(_SC_PAGESIZE));
  out.single("process_cpu_seconds_total", "Processor time.",
             static_cast<double>(std::clock()) / CLOCKS_PER_SEC);
}

std::string metrics_text(const Health& health, const Traffic& traffic) {
  Exposition out;
  out.family("orrery_build_info", "gauge", "The version and the GL renderer.");
  out.sample(
      "orrery_build_info",
      fmt::format("{{version=\"{}\",renderer={}}}", health.version, nlohmann::json(health.renderer).dump()),
      1);
  out.single("orrery_ready", "1 while the server takes new sessions.",
             health.takes_sessions && !health.stopping);

  const session::Metrics& hub = health.sessions;
  out.single("orrery_sessions", "Views that are drawn: lone sessions, classes and explorers.", hub.sessions);
  out.single("orrery_rooms", "Classes.", hub.rooms);
  out.single("orrery_viewers", "WebSockets that have said hello.", hub.viewers);
  out.single("orrery_sessions_refused_total", "Newcomers turned away by a limit or by overload.",
             hub.refusals);
  out.single("orrery_frames_drawn_total", "Frames drawn for sessions.", hub.frames_drawn);
  out.single("orrery_frames_sent_total", "Frames sent to viewers.", hub.frames_sent);
  out.single("orrery_frames_dropped_total", "Frames skipped for a viewer who was behind.",
             hub.frames_dropped);
  out.single("orrery_frame_bytes_total", "Bytes of the frames sent.", hub.frame_bytes_sent);
  out.histogram("orrery_render_seconds", "Building and drawing a picture.", health.pipeline.render);
  out.histogram("orrery_encode_seconds", "Encoding a picture.", health.pipeline.encode);
  out.histogram("orrery_acknowledgement_seconds", "From sending a frame to its acknowledgement.",
                hub.acknowledgement);

  const SnapshotMetrics& snapshots = health.snapshots;
  out.single("orrery_snapshots_drawn_total", "Snapshots and view descriptions made.", snapshots.drawn);
  out.single("orrery_snapshots_waiting", "Snapshots in the queue.", snapshots.waiting);
  out.single("orrery_snapshot_cache_hits_total", "Snapshots answered from the cache.", snapshots.cache_hits);
  out.single("orrery_snapshot_cache_bytes", "The size of the snapshot cache.", snapshots.cache_bytes);

  out.single("orrery_connections", "Open connections, WebSockets included.", traffic.connections);
  out.single("orrery_connections_refused_total", "Connections turned away by a limit.",
             traffic.connections_refused);
  out.single("orrery_http_body_bytes_total", "Bytes in the bodies of HTTP answers.", traffic.body_bytes_sent);
  out.family("orrery_http_requests_total", "counter", "HTTP requests, by route and status.");
  for (const auto& [key, count] : traffic.requests) {
    out.sample("orrery_http_requests_total",
               fmt::format(R"({{route="{}",status="{}"}})", key.first, key.second),
               static_cast<double>(count));
  }
  add_process_metrics(out);
  return out.text();
}

Response health_response(const Health& health, bool must_take_sessions) {
  const Pairs retry{{"Retry-After", "5"}};
  if (health.stopping) return problem(503, "stopping", "The server is stopping.", retry);
  if (must_take_sessions && !health.takes_sessions) {
    return problem(503, "server_full", "The server is full or overloaded, and takes no new sessions.", retry);
  }
  return json_response({{"status", "ok"},
                        {"version", health.version},
                        {"renderer", health.renderer},
                        {"gpu", health.gpu},
                        {"sessions", health.sessions.sessions},
                        {"rooms", health.sessions.rooms},
                        {"viewers", health.sessions.viewers}});
}

}  // namespace

void add_operations_routes(Site& site, const std::function<Health()>& health) {
  const auto alive = [health](const Request&) { return health_response(health(), false); };
  const auto ready = [health](const Request&) { return health_response(health(), true); };
  const auto exposition = [health, &site](const Request&) {
    return text_response(metrics_text(health(), site.traffic()), "text/plain; version=0.0.4; charset=utf-8");
  };
  site.add({.path = "/healthz", .access = Access::anyone, .any_origin = true, .handler = at_once(alive)});
  site.add({.path = "/readyz", .access = Access::anyone, .handler = at_once(ready)});
  // Prometheus finds a node by any name, and the figures hold nothing but counts.
  site.add({.path = "/metrics", .access = Access::staff, .any_host = true, .handler = at_once(exposition)});
}

}  // namespace orrery::api
