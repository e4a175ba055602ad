#pragma once

#include <functional>
#include <string>

#include "server/api/snapshots.hpp"
#include "server/pipeline/pipeline.hpp"
#include "server/session/hub.hpp"

namespace orrery::api {

/// How the server is doing.
struct Health {
  std::string version;
  std::string renderer;
  bool gpu = false;
  bool stopping = false;
  bool takes_sessions = true;
  session::Metrics sessions;
  pipeline::PipelineMetrics pipeline;
  SnapshotMetrics snapshots;
};

/// /healthz, /readyz and /metrics.
void add_operations_routes(Site& site, const std::function<Health()>& health);

}  // namespace orrery::api
