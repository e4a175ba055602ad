#include "server/api/almanac.hpp"

#include <memory>

#include <nlohmann/json.hpp>
#include <sys/resource.h>

#include "server/almanac/answers.hpp"
#include "server/almanac/inquiry.hpp"
#include "server/almanac/observe.hpp"
#include "server/almanac/tables.hpp"
#include "server/api/site.hpp"
#include "server/api/text.hpp"
#include "server/api/urls.hpp"
#include "server/astro/calendar.hpp"
#include "server/pipeline/thread_pool.hpp"
#include "server/sky/search/lookup.hpp"

namespace orrery::api {
namespace {

/// What is left to do once a request has been read and found good.
struct Reckoning {
  std::function<Response()> answer;
  bool is_long = false;
};

/// Two threads that give way to frames. Long searches have the second, so nothing short waits for one.
class Reckoners {
 public:
  Reckoners() {
    // On Linux this is for the calling thread alone.
    for (auto* pool : {&slow_, &quick_}) pool->post([] { setpriority(PRIO_PROCESS, 0, 15); });
  }

  void take(std::shared_ptr<Request> request, const Reply& reply,
            std::function<Reckoning(const Request&)> read) {
    quick_.post([this, request = std::move(request), reply, read = std::move(read)]() mutable {
      Reckoning reckoning;
      try {
        reckoning = read(*request);
        if (reckoning.is_long && long_slot_.use_count() > most_long)
          throw Refusal(503, "busy", "The server is busy with other long searches. Try again soon.",
                        {{"Retry-After", "2"}});
      } catch (const std::exception& error) {
        request.reset();
        return reply(problem(error));
      }
      auto finish = [request = std::move(request), reply, answer = std::move(reckoning.answer),
                     slot = reckoning.is_long ? long_slot_ : nullptr]() mutable {
        Response response = attempt(answer);
        // The slots must be free before the sender can ask again.
        request.reset();
        slot.reset();
        reply(std::move(response));
      };
      reckoning.is_long ? slow_.post(std::move(finish)) : finish();
    });
  }

 private:
  static constexpr long most_long = 8;

  std::shared_ptr<const int> long_slot_ = std::make_shared<const int>();
  pipeline::ThreadPool slow_{1, "almanac-long"};
  pipeline::ThreadPool quick_{1, "almanac"};
};

bool is_long_search(const almanac::Watcher& watcher, const almanac::EventQuery& query) {
  return query.to_utc_days - query.from_utc_days > almanac::longest_span_days(watcher, query) / 25;
}

}  // namespace

void add_almanac_routes(Site& site, const assets::Library& library, const session::HostClock& clock) {
  using almanac::Inquiry;
  const auto reckoners = std::make_shared<Reckoners>();
  const auto add = [&](const char* path, Reckoning (*read)(const Inquiry&, const std::string& page)) {
    const auto handler = [&site, &library, &clock, reckoners, read](Request& request, const Reply& reply) {
      const Policy& policy = site.guard().policy();
      const std::string page =
          policy.public_url ? policy.public_url->folder() : request.origin + policy.base_path + "/";
      reckoners->take(std::make_shared<Request>(std::move(request)), reply,
                      [&library, read, page, unix_s = clock.unix_s()](const Request& held) {
                        const auto text = [&held](std::string_view name) {
                          return std::string(trimmed(held.parameter(name).value_or("")));
                        };
                        return read({library, text, unix_s}, page);
                      });
    };
    site.add({.path = path, .any_origin = true, .most_at_once = 300, .handler = handler});
  };

  add("/api/observe", [](const Inquiry& inquiry, const std::string&) -> Reckoning {
    if (inquiry.text("target").empty())
      throw protocol::Error("bad_query", "/api/observe needs target= in its query.");
    return {[inquiry] {
      return json_response(almanac::observe_json(
          inquiry.watcher(), sky::target_named(inquiry.library, inquiry.text("target")), inquiry.time("t")));
    }};
  });
  add("/api/tonight", [](const Inquiry& inquiry, const std::string&) -> Reckoning {
    return {[inquiry, watcher = inquiry.watcher()] {
      return json_response(
          almanac::tonight_json(watcher, almanac::plan_night(watcher, inquiry.night(watcher))));
    }};
  });
  add("/api/place", [](const Inquiry& inquiry, const std::string&) -> Reckoning {
    if (inquiry.text("at").empty()) throw protocol::Error("bad_query", "/api/place needs at= in its query.");
    return {[inquiry] { return json_response(almanac::place_json(inquiry.watcher(), inquiry.time("t"))); }};
  });
  add("/api/upcoming", [](const Inquiry& inquiry, const std::string&) -> Reckoning {
    return {[inquiry, watcher = inquiry.watcher(), days = inquiry.time("t")] {
      return json_response(
          almanac::upcoming_json(watcher, almanac::find_upcoming(watcher, inquiry.text("q"), days), days));
    }};
  });
  add("/api/events", [](const Inquiry& inquiry, const std::string&) -> Reckoning {
    const almanac::Watcher watcher = inquiry.watcher();
    const almanac::EventQuery query = inquiry.events(watcher);
    return {[=] {
              return json_response(
                  almanac::events_json(watcher, almanac::find_events(watcher, query), query.from_utc_days));
            },
            is_long_search(watcher, query)};
  });
  add("/events.ics", [](const Inquiry& inquiry, const std::string& page) -> Reckoning {
    // A subscriber keeps the month that is just past.
    const almanac::Watcher watcher = inquiry.watcher();
    const almanac::EventQuery query = inquiry.events(watcher, 31);
    const auto answer = [=, now_days = astro::utc_days_from_unix(inquiry.unix_s)] {
      const auto address_of = [&](const std::string& link) { return page + "#" + url_escaped(link); };
      return text_response(
          almanac::icalendar(watcher, almanac::find_events(watcher, query), now_days, address_of),
          "text/calendar; charset=utf-8", "max-age=3600");
    };
    return {answer, is_long_search(watcher, query)};
  });
}

}  // namespace orrery::api
