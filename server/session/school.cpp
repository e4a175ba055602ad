#include "server/session/school.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "server/session/notices.hpp"

namespace orrery::session {
namespace {

constexpr double longest_wait_s = 30;
constexpr double empty_class_kept_s = 600;
constexpr std::size_t most_ended_kept = 10'000;

}  // namespace

School::School(Services& services) : services_(services), sweep_(services.timers, [this] { sweep(); }) {}

void School::admit(Viewer& viewer, const protocol::Hello& hello, const Arrival& arrival) {
  const std::optional<std::string> code = read_code(arrival.room.value_or(""));
  const double unix_s = services_.clock.unix_s();
  if (hello.token) {
    if (!code || !services_.signer.accepts_token(*hello.token, *code, unix_s)) {
      throw protocol::Error("bad_token", "The teacher's token is not for this class, or has expired.");
    }
    return admit_teacher(viewer, hello, *code);
  }
  if (!code) throw protocol::Error("unknown_room", "A class code is eight letters and digits.");

  const std::optional<std::string> id =
      hello.pass ? services_.signer.pupil_of(*hello.pass, *code, unix_s) : std::nullopt;
  // Right codes are refused too, or the refusal would only be another way of saying "wrong".
  if (!id && guesses_.exhausted(arrival.address)) {
    ++services_.metrics.refusals;
    throw protocol::Error("too_many_guesses",
                          "Too many wrong codes have come from this network. Wait a minute.");
  }
  if (const auto found = classes_.find(*code); found != classes_.end()) {
    return found->second.admit_pupil(viewer, hello, id);
  }
  refuse_if_ended(*code);
  sweep_soon();
  if (!id) {
    guesses_.add(arrival.address, *code, services_.clock.now_s());
    throw protocol::Error("unknown_room", fmt::format("No class has the code {}.", *code));
  }
  waiters_.push_back({&viewer, *code, *id, hello, services_.clock.now_s()});
  viewer.send(bare_notice("waiting"));
}

void School::refuse_if_ended(const std::string& code) {
  while (!ended_.empty() && services_.clock.now_s() > ended_.front().at_s + Signer::lifetime_s)
    ended_.pop_front();
  if (std::ranges::find(ended_, code, &Ended::code) != ended_.end()) {
    throw protocol::Error("class_ended", "This class has ended.");
  }
}

void School::admit_teacher(Viewer& viewer, const protocol::Hello& hello, const std::string& code) {
  if (!classes_.contains(code)) {
    refuse_if_ended(code);
    find_place();
  }
  Classroom& classroom =
      classes_.try_emplace(code, services_, explorer_budget_, code, hello, viewer).first->second;
  classroom.admit_teacher(viewer);
  for (const Waiter& waiter : waiters_) {
    if (waiter.code != code) continue;
    try {
      classroom.admit_pupil(*waiter.viewer, waiter.hello, waiter.id);
    } catch (const protocol::Error& error) {
      waiter.viewer->refuse(error);
    }
  }
  std::erase_if(waiters_, [&](const Waiter& waiter) { return waiter.code == code; });
}

void School::receive(Viewer& viewer, const protocol::ClassMessage& message) {
  if (viewer.classroom == nullptr)
    throw protocol::Error("not_in_class", "That message has a meaning only in a class.");
  Classroom& classroom = *viewer.classroom;
  classroom.receive(viewer, message);
  if (!classroom.has_ended()) return;
  if (ended_.size() == most_ended_kept) ended_.pop_front();
  ended_.push_back({classroom.code(), services_.clock.now_s()});
  classes_.erase(ended_.back().code);
}

void School::leave(Viewer& viewer) {
  if (viewer.classroom == nullptr) {
    std::erase_if(waiters_, [&](const Waiter& waiter) { return waiter.viewer == &viewer; });
    return;
  }
  viewer.classroom->leave(viewer);
  sweep_soon();
}

bool School::has_empty_class() const {
  return std::ranges::any_of(classes_,
                             [](const auto& entry) { return entry.second.empty_since_s() < never; });
}

void School::find_place() {
  if (services_.metrics.sessions < services_.limits.max_sessions) return;
  if (!has_empty_class()) {
    ++services_.metrics.refusals;
    throw protocol::Error("server_full", fmt::format("The server is full, with {} sessions. Try again soon.",
                                                     services_.limits.max_sessions));
  }
  classes_.erase(
      std::ranges::min_element(classes_, {}, [](const auto& entry) { return entry.second.empty_since_s(); }));
}

void School::sweep_soon() {
  if (!sweep_.is_set()) sweep_.set(services_.clock.now_s() + 1);
}

void School::sweep() {
  const double now_s = services_.clock.now_s();
  guesses_.forget_old(now_s);
  std::erase_if(classes_, [&](const auto& entry) {
    return now_s >= entry.second.empty_since_s() + empty_class_kept_s;
  });
  // Behind a proxy, the teacher may have made the room on another node.
  for (const Waiter& waiter : waiters_) {
    if (now_s >= waiter.since_s + longest_wait_s) waiter.viewer->send_away();
  }
  std::erase_if(waiters_, [](const Waiter& waiter) { return waiter.viewer->closed(); });
  if (!guesses_.empty() || !waiters_.empty() || has_empty_class()) sweep_soon();
}

}  // namespace orrery::session
