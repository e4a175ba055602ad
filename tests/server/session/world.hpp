#pragma once

#include <list>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "server/pipeline/fair_queue.hpp"
#include "server/pipeline/job.hpp"
#include "server/session/hub.hpp"

/// The real hub among a simulated clock, renderer, scene and network. No real time passes.
///
/// A view is a number that drags add to, and its link is that number. The command `period` sets the seconds
/// in which it moves by 1 on its own, and a held key moves it by 100 a second. "nowhere" does not open, and
/// -666 cannot be drawn.
namespace orrery::session::testing {

class SimulatedClock : public HostClock {
 public:
  double now_s() const override { return now_s_; }
  double unix_s() const override { return 1.8e9 + now_s_; }
  void set_alarm(double at_s, std::function<void()> ring) override;
  void at(double at_s, std::function<void()> task);
  void run(double seconds);

  int rings = 0;

 private:
  double now_s_ = 1000;
  int alarm_ = 0;
  std::multimap<double, std::function<void()>> tasks_;
};

class SimulatedRenderer : public pipeline::Queue {
 public:
  explicit SimulatedRenderer(SimulatedClock& clock) : clock_(clock) {}
  void request_turn(pipeline::Lane& lane) override;
  bool revise(const pipeline::Lane& /*lane*/, const scene::View& /*view*/) override { return false; }
  void run_errand(bool for_class, std::function<void()> task, std::function<void()> done) override {
    task();
    errand_s > 0 && !for_class ? clock_.at(clock_.now_s() + errand_s, done) : done();
  }
  void forget(pipeline::Lane& lane) override { fair_queue_.forget(lane); }
  int rivals_of(const pipeline::Lane& /*lane*/) const override { return fair_queue_.urgent_lanes(); }
  double recent_wait_s() const override { return fair_queue_.recent_wait_s(clock_.now_s()); }
  int open_encoders() const;

  double draw_s = 0.01;  ///< At 1280x720, and in proportion to the pixels.
  double errand_s =
      0;  ///< For all but classes. With 0 they are done within the call, which keeps tests short.
  int drawn = 0;
  int encoded = 0;
  int key_frames = 0;

 private:
  struct Stream {
    int width = 0;
    int frame = 0;
  };
  void give_turn();
  pipeline::Encoded encode(const pipeline::Job& job, const pipeline::Output& output);

  SimulatedClock& clock_;
  pipeline::FairQueue fair_queue_;
  bool busy_ = false;
  std::map<std::weak_ptr<encode::Video>, Stream, std::owner_less<>> streams_;
};

struct Frame {
  bool video = false;
  bool key = false;
  bool still = false;
  int width = 0;
  int height = 0;
  unsigned number = 0;
  unsigned seq = 0;
  std::string shows;  ///< The view's link.
  bool bare = false;
  std::string note;
  std::size_t bytes = 0;
  double at_s = 0;
};

/// A viewer's end of a connection. It fails the test when it gets a frame that it could not decode.
class Client : public Connection {
 public:
  Client(SimulatedClock& clock, Hub& hub, Arrival arrival);
  /// `fields` is JSON without the braces.
  double send(const std::string& type, const std::string& fields = "");
  double send_raw(std::string_view text) { return seat_->receive(text); }
  void input(const std::string& type, const std::string& fields);
  void drag(double dx = 1) { input("drag", R"("dy":0,"dx":)" + std::to_string(dx)); }
  void acknowledge_all();
  void disconnect() { seat_.reset(); }

  /// From the latest message of a type, by JSON pointer: a string bare, anything else as JSON, "" if absent.
  std::string last(const std::string& type, const std::string& pointer) const;
  int count(const std::string& type) const;
  std::string error() const { return last("error", "/code"); }
  std::string link() const { return last("state", "/link"); }
  std::vector<Frame> frames_since(double since_s) const;
  double bits_per_s_since(double since_s) const;

  void send_text(Bytes json, std::string_view topic) override;
  void send_frame(const std::array<std::uint8_t, 16>& header, Bytes payload, Bytes note) override;
  void close(int code) override { close_code = code; }

  bool acknowledges = true;
  std::size_t holds_back = 0;  ///< H.264 frames, as a hardware decoder may.
  double bits_per_s = 1e9;
  double round_trip_s = 0.002;
  std::vector<Frame> frames;  ///< As they arrive.
  unsigned seq = 0;
  int close_code = 0;

 private:
  void arrive(const Frame& frame);

  SimulatedClock& clock_;
  std::unique_ptr<Seat> seat_;
  std::map<std::string, std::vector<Bytes>> texts_;
  double link_free_s_ = 0;
  int video_frame_ = -1;
  unsigned number_ = 0;
};

class World : public ::testing::Test {
 protected:
  World() { start({}); }

  /// A new server with the same secret, as after a crash.
  void start(const Limits& limits);
  Client& connect(Arrival arrival = {});
  /// With a hello of 1280x720 and H.264, unless `fields` says otherwise.
  Client& join(const std::string& fields = "", Arrival arrival = {});
  Client& join_teacher(const std::string& fields = "");
  Client& join_pupil(const std::string& fields = "");
  void run(double seconds) { clock.run(seconds); }
  double now_s() const { return clock.now_s(); }
  /// Sixty drags a second from each.
  void drag_for(const std::vector<Client*>& draggers, double seconds);

  const std::string code = "ACEF3467";
  const Signer signer{"a secret"};
  SimulatedClock clock;
  SimulatedRenderer renderer{clock};
  std::unique_ptr<Hub> hub;
  std::list<Client> clients;
};

}  // namespace orrery::session::testing
