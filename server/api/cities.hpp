#pragma once

#include <memory>

#include "server/api/route.hpp"
#include "server/pipeline/workers.hpp"

namespace orrery::city {
class Store;
enum class Kind : unsigned char;
}  // namespace orrery::city

namespace orrery::api {

class Site;

/// The server's own city files, uploads, cards and the navigator's pages. All that takes time runs beside the
/// network thread. It must be destroyed before whatever carries its replies.
class Cities {
 public:
  Cities(std::shared_ptr<city::Store> store, bool takes_uploads);
  void add_routes(Site& site);

 private:
  Handler on_strand(std::uint64_t strand, std::function<Response(const Request&)> answer);
  Response own_file(city::Kind kind) const;
  Response upload(const Request& request);

  std::shared_ptr<city::Store> store_;
  bool takes_uploads_;
  pipeline::Workers workers_{2, "cities"};
};

}  // namespace orrery::api
