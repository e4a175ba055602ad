#include "tests/server/session/world.hpp"

#include <algorithm>
#include <cmath>

#include <nlohmann/json.hpp>

#include "protocol/error.hpp"
#include "render/picture/picture.hpp"

namespace orrery::session::testing {
namespace {

struct NumberView : scene::View {
  double x = 0;
  double period_s = INFINITY;
  bool held = false;

  std::unique_ptr<View> clone() const override { return std::make_unique<NumberView>(*this); }
  scene::Outcome apply(const protocol::Input& input, const scene::Context& /*context*/) override {
    if (const auto* drag = std::get_if<protocol::Drag>(&input)) {
      x += drag->dx;
      return {};
    }
    if (const auto* key = std::get_if<protocol::Key>(&input)) held = key->down;
    if (std::holds_alternative<protocol::ReleaseKeys>(input)) held = false;
    if (const auto* command = std::get_if<protocol::Command>(&input)) {
      if (command->id != "period") throw protocol::Error("bad_command", "No such command.");
      period_s = command->value.index() == 0 ? INFINITY : std::get<double>(command->value);
    }
    if (std::holds_alternative<protocol::Hover>(input))
      return {.reply = R"({"type":"hover"})", .changed = false};
    return {.changed = false};
  }
  void advance(double elapsed_s, const scene::Context& /*context*/) override {
    x += elapsed_s / period_s + (held ? 100 * elapsed_s : 0);
  }
  bool in_transit() const override { return held; }
  double seconds_until_moved(const picture::Viewport& /*viewport*/) const override { return period_s; }
  bool opened_at_real_time() const override { return false; }
  picture::Picture picture(const picture::Viewport& viewport, picture::Detail detail) const override {
    return {.viewport = viewport,
            .detail = detail,
            .labels = {{.text = viewport.language.empty() ? "one" : "eins", .handle = 1}}};
  }
  scene::Viewpoint viewpoint(const picture::Viewport& viewport) const override {
    return {{.centre = {viewport.width / 2, viewport.height / 2}, .focal = 1000 + x}};
  }
  double subject_px(const picture::Viewport& /*viewport*/) const override { return 100; }
  std::string link(scene::LinkTime /*time*/) const override { return std::to_string(std::lround(x)); }
  std::string utc() const override { return {}; }
  std::string description() const override { return "A number."; }
  nlohmann::json status() const override { return {{"paused", std::isinf(period_s)}}; }
};

struct NumberScene : scene::Scene {
  std::string_view name() const override { return "number"; }
  std::span<const scene::CommandRow> commands() const override {
    static constexpr std::array rows{scene::CommandRow{.id = "period", .keys = "p| "}};
    return rows;
  }
  std::span<const scene::LayerRow> layers() const override { return {}; }
  std::optional<std::string> name_in(std::string_view language, std::uint64_t /*handle*/) const override {
    return language.empty() ? "one" : "eins";
  }
  std::unique_ptr<scene::View> open(const protocol::Link& read,
                                    const scene::Context& /*context*/) const override {
    const std::string& link = read.text;
    if (link == "nowhere") throw protocol::Error("unknown_target", "There is no nowhere.");
    auto view = std::make_unique<NumberView>();
    view->x = link.empty() ? 0 : std::stod(link);
    return view;
  }
};

struct NumberOpener : scene::Opener {
  NumberScene scene;
  std::string_view language_for(std::string_view tag) const override { return tag == "de" ? "de" : ""; }
  scene::Opened open(const protocol::Link& link, const scene::Context& context) const override {
    return {&scene, scene.open(link, context)};
  }
};

const NumberOpener number_opener;

}  // namespace

void SimulatedClock::set_alarm(double at_s, std::function<void()> ring) {
  at(at_s, [this, alarm = ++alarm_, ring = std::move(ring)] {
    if (alarm != alarm_) return;
    ++rings;
    ring();
  });
}

void SimulatedClock::at(double at_s, std::function<void()> task) {
  tasks_.emplace(std::max(at_s, now_s_), std::move(task));
}

void SimulatedClock::run(double seconds) {
  const double end_s = now_s_ + seconds;
  while (!tasks_.empty() && tasks_.begin()->first <= end_s) {
    auto task = tasks_.extract(tasks_.begin());
    now_s_ = task.key();
    task.mapped()();
  }
  now_s_ = end_s;
}

void SimulatedRenderer::request_turn(pipeline::Lane& lane) {
  fair_queue_.request(lane, clock_.now_s());
  if (!busy_) clock_.at(0, [this] { give_turn(); });
  busy_ = true;
}

void SimulatedRenderer::give_turn() {
  while (const auto turn = fair_queue_.next(clock_.now_s())) {
    const std::optional<pipeline::Job> job = turn->lane->take_turn();
    if (!job) {
      fair_queue_.pass(*turn);
      continue;
    }
    ++drawn;
    EXPECT_FALSE(job->outputs.empty()) << "a frame was drawn for nobody";
    pipeline::Result result{
        .picture = std::make_shared<picture::Picture>(job->view->picture(job->viewport, job->detail)),
        .view = job->view,
        .draw_s = draw_s * job->viewport.width_px * job->viewport.height_px / (1280 * 720),
        .encode_s = 0.004,
        .waited_s = turn->waited_s};
    result.share_s = result.draw_s;
    for (const pipeline::Output& output : job->outputs) result.outputs.push_back(encode(*job, output));
    if (job->view->link({}) == "-666") result = {.error = "out of ink"};
    clock_.at(clock_.now_s() + result.draw_s, [this, turn, used_s = result.draw_s] {
      fair_queue_.charge(*turn, used_s, clock_.now_s());
      give_turn();
    });
    clock_.at(clock_.now_s() + result.draw_s + 0.004, [this, turn, result, done = job->done] {
      if (fair_queue_.knows(*turn)) done(result);
    });
    return;
  }
  busy_ = false;
}

// The sizes are those of real pictures: a still of 1280x720 takes 110 kB, and H.264 all that it may.
pipeline::Encoded SimulatedRenderer::encode(const pipeline::Job& job, const pipeline::Output& output) {
  ++encoded;
  pipeline::Encoded frame{.width = job.viewport.width_px, .height = job.viewport.height_px};
  std::string text = job.view->link({}) + " ";
  double bytes = 0;
  if (const auto* video = std::get_if<pipeline::VideoOutput>(&output.format)) {
    EXPECT_EQ(frame.width % 2 + frame.height % 2, 0);
    Stream& stream = streams_[video->stream];
    frame.key = video->options.key || stream.width != frame.width;
    stream = {frame.width, frame.key ? 1'000'000 * (++key_frames % 1000) : stream.frame + 1};
    text += std::to_string(stream.frame);
    bytes = video->options.bits_per_frame / 8 * (frame.key ? 3 : 1);
  } else {
    const auto& jpeg = std::get<pipeline::JpegOutput>(output.format);
    if (jpeg.width != 0) frame = {.width = jpeg.width, .height = jpeg.height};
    bytes = 0.0013 * jpeg.options.quality * frame.width * frame.height;
  }
  text.resize(std::max(text.size() + 2, static_cast<std::size_t>(bytes)), ' ');
  text.back() = output.bare ? 'B' : ' ';
  frame.bytes = std::make_shared<const std::string>(std::move(text));
  return frame;
}

int SimulatedRenderer::open_encoders() const {
  return static_cast<int>(
      std::ranges::count_if(streams_, [](const auto& one) { return !one.first.expired(); }));
}

Client::Client(SimulatedClock& clock, Hub& hub, Arrival arrival) : clock_(clock) {
  seat_ = hub.connect(*this, std::move(arrival));
}

double Client::send(const std::string& type, const std::string& fields) {
  return seat_ ? send_raw(R"({"type":")" + type + (fields.empty() ? "\"" : "\",") + fields + "}") : 0;
}

void Client::input(const std::string& type, const std::string& fields) {
  send(type, fields + R"(,"seq":)" + std::to_string(++seq));
}

void Client::acknowledge_all() { send("ack", R"("frame":)" + std::to_string(frames.back().number)); }

void Client::send_text(Bytes json, std::string_view /*topic*/) {
  EXPECT_EQ(close_code, 0) << *json;
  const std::size_t start = json->find(R"("type":")") + 8;
  texts_[json->substr(start, json->find('"', start) - start)].push_back(json);
}

void Client::send_frame(const std::array<std::uint8_t, 16>& header, Bytes payload, Bytes note) {
  const auto word = [&](int at) { return header.at(at) + 256 * header.at(at + 1); };
  const std::size_t space = payload->find(' ');
  link_free_s_ = std::max(link_free_s_, clock_.now_s()) + 8.0 * payload->size() / bits_per_s;
  const Frame frame{.video = header[0] == 2,
                    .key = (header[1] & 1) != 0,
                    .still = (header[1] & 2) != 0,
                    .width = word(2),
                    .height = word(4),
                    .number = static_cast<unsigned>(word(8)),
                    .seq = static_cast<unsigned>(word(12)),
                    .shows = payload->substr(0, space),
                    .bare = payload->back() == 'B',
                    .note = note ? note->substr(4) : "",
                    .bytes = payload->size(),
                    .at_s = link_free_s_ + round_trip_s};
  EXPECT_EQ(close_code, 0);
  EXPECT_EQ(word(6), note ? std::ssize(*note) : 0);
  EXPECT_GT(frame.number, number_);
  number_ = frame.number;
  if (frame.video) {
    const int video_frame = std::stoi(payload->substr(space, 12));
    EXPECT_TRUE(frame.key || video_frame == video_frame_ + 1)
        << "frame " << frame.number << " cannot be decoded";
    video_frame_ = video_frame;
  }
  clock_.at(frame.at_s, [this, frame] { arrive(frame); });
}

void Client::arrive(const Frame& frame) {
  frames.push_back(frame);
  const std::size_t late = frame.video ? holds_back : 0;
  if (!acknowledges || frames.size() <= late) return;
  send("ack", R"("frame":)" + std::to_string(frames[frames.size() - 1 - late].number));
}

std::string Client::last(const std::string& type, const std::string& pointer) const {
  if (count(type) == 0) return "";
  const nlohmann::json message = nlohmann::json::parse(*texts_.at(type).back());
  const nlohmann::json::json_pointer path(pointer);
  if (!message.contains(path)) return "";
  return message[path].is_string() ? message[path].get<std::string>() : message[path].dump();
}

int Client::count(const std::string& type) const {
  return texts_.contains(type) ? static_cast<int>(texts_.at(type).size()) : 0;
}

std::vector<Frame> Client::frames_since(double since_s) const {
  return {std::ranges::upper_bound(frames, since_s, {}, &Frame::at_s), frames.end()};
}

double Client::bits_per_s_since(double since_s) const {
  double bits = 0;
  for (const Frame& frame : frames_since(since_s)) bits += 8.0 * frame.bytes;
  return bits / (clock_.now_s() - since_s);
}

void World::start(const Limits& limits) {
  for (Client& client : clients) client.disconnect();
  hub.reset();
  hub = std::make_unique<Hub>(number_opener, renderer, clock, signer, limits);
}

Client& World::connect(Arrival arrival) { return clients.emplace_back(clock, *hub, std::move(arrival)); }

Client& World::join(const std::string& fields, Arrival arrival) {
  Client& client = connect(std::move(arrival));
  // Of two equal keys, the later counts.
  client.send("hello", R"("protocol":1,"width":1280,"height":720,"dpr":1,"codecs":["h264","jpeg"])" +
                           (fields.empty() ? "" : "," + fields));
  return client;
}

Client& World::join_teacher(const std::string& fields) {
  const std::string token = R"("token":")" + signer.token(code, clock.unix_s()) + "\"";
  return join(fields.empty() ? token : token + "," + fields, {.room = code});
}

Client& World::join_pupil(const std::string& fields) { return join(fields, {.room = code}); }

void World::drag_for(const std::vector<Client*>& draggers, double seconds) {
  for (long i = std::lround(seconds * 60); i > 0; --i) {
    for (Client* dragger : draggers) dragger->drag();
    run(1.0 / 60);
  }
}

}  // namespace orrery::session::testing
