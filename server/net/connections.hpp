#pragma once

#include <functional>
#include <string>
#include <unordered_map>
#include <unordered_set>

#include "server/api/site.hpp"
#include "server/net/fan_out.hpp"
#include "server/net/loop.hpp"
#include "server/net/server.hpp"

namespace orrery::net {

class Tracked;

/// What all connections share, and the list of them.
struct Connections {
  Loop& loop;
  api::Site& site;
  session::Hub& hub;
  ServerOptions options;

  std::unordered_set<Tracked*> open;
  std::unordered_map<std::string, int> by_client;
  FanOut fan_out{loop};
  bool stopping = false;
  std::function<void()> on_empty;
};

/// A connection, which is on the list for as long as it lives.
class Tracked {
 public:
  Tracked(Connections& all, const std::string& peer) : all_(all), client_(api::client_of(peer)) {
    all_.open.insert(this);
    ++all_.by_client[client_];
    ++all_.site.traffic().connections;
  }

  virtual ~Tracked() {
    all_.open.erase(this);
    if (--all_.by_client[client_] == 0) all_.by_client.erase(client_);
    --all_.site.traffic().connections;
    if (all_.open.empty() && all_.on_empty) all_.on_empty();
  }

  Tracked(const Tracked&) = delete;
  Tracked& operator=(const Tracked&) = delete;

  /// Both end the connection later, never within the call.
  virtual void close_if_idle() {}
  virtual void drop() = 0;

 protected:
  Connections& all() const { return all_; }

 private:
  Connections& all_;
  std::string client_;
};

}  // namespace orrery::net
