#include <future>
#include <thread>

#include <fmt/format.h>

#include "server/api/almanac.hpp"
#include "server/api/at_home.hpp"
#include "server/api/catalogue.hpp"
#include "server/api/cities.hpp"
#include "server/api/classes.hpp"
#include "server/api/clips.hpp"
#include "server/api/embedding.hpp"
#include "server/api/ground.hpp"
#include "server/api/lesson_links.hpp"
#include "server/api/lessons.hpp"
#include "server/api/openapi.hpp"
#include "server/api/operations.hpp"
#include "server/api/page.hpp"
#include "server/api/preview.hpp"
#include "server/api/site.hpp"
#include "server/cli/commands.hpp"
#include "server/cli/content.hpp"
#include "server/cli/first_picture.hpp"
#include "server/cli/satellites.hpp"
#include "server/cli/secret.hpp"
#include "server/net/loop.hpp"
#include "server/pipeline/pipeline.hpp"
#include "server/sky/search/names.hpp"
#include "server/terrain/land.hpp"

namespace orrery::cli {
namespace {

using logging::Level;

/// With the longest --stop-delay, this leaves 3 s of the 10 that Docker waits for a picture being drawn.
constexpr double stop_grace_s = 4;

ServeCommand with_secret(ServeCommand command) {
  std::string& secret = command.policy.secret;
  if (secret.empty()) {
    // Servers that are given a secret may be many, and keep lessons only in a folder that they are given too.
    if (!command.state_dir) command.state_dir = usual_state_folder();
    secret = kept_secret(command.state_dir);
  }
  if (secret.size() < 16) {
    logging::log(Level::warning, "the secret is short enough to guess",
                 {{"fix", "use: openssl rand -hex 32"}});
  }
  return command;
}

session::Limits for_this_machine(session::Limits limits) {
  limits.cores = std::max(pipeline::usable_cores(), 2);
  return limits;
}

api::SnapshotOptions snapshot_options(const ServeCommand& command, const Content& content,
                                      pipeline::Pipeline& pipeline) {
  api::SnapshotOptions options = command.snapshots;
  options.edition = edition_of(content, command.content) + pipeline.renderer_name();
  if (terrain::has_remote_heights(*content.library)) {
    options.errand = [&pipeline](std::function<void()> task, std::function<void()> done) {
      pipeline.run_errand(false, std::move(task), std::move(done));
    };
  }
  options.revision = [store = content.library->satellites] { return store->revision(); };
  return options;
}

/// Everything that serves, wired together. Each member needs only those above it.
class Node {
 public:
  Node(const ServeCommand& command, gl::DeviceWish device)
      : command_(command),
        content_(command.content, command.state_dir),
        pipeline_(
            {.device = device, .post = [this](std::function<void()> task) { loop_.post(std::move(task)); }}),
        signer_(command.policy.secret),
        hub_(content_.scenes, pipeline_, loop_, signer_, for_this_machine(command.limits)),
        snapshots_(
            content_.scenes, [this](pipeline::Job job) { pipeline_.snapshot(std::move(job)); }, loop_,
            snapshot_options(command, content_, pipeline_)),
        site_(command.policy, loop_,
              {.has = [this](std::string_view code) { return hub_.has_class(code); },
               .shows = [this](std::string_view code,
                               std::string_view document) { return hub_.class_shows(code, document); }}),
        server_(loop_, site_, hub_, command.server) {
    add_routes();
  }

  void serve() {
    loop_.on_stop_signal([this] { begin_to_stop(); });
    const std::jthread refreshing = keep_satellites_fresh(content_);
    warm_up();
    announce();
    const terrain::Haste haste;
    loop_.run();
    logging::log(Level::info, "stopped");
  }

 private:
  void add_routes() {
    api::add_page_routes(site_, content_.share / "web", command_.snapshots.shared_s);
    snapshots_.add_routes(site_);
    api::add_city_routes(site_, content_.cities, !command_.no_uploads);
    api::add_catalogue_routes(site_, *content_.library, loop_);
    api::add_almanac_routes(site_, *content_.library, loop_);
    api::add_ground_route(site_, *content_.library);
    api::add_class_routes(site_, signer_, loop_, [this] { return network_pages(); });
    const api::Lessons shelf = lessons();
    api::add_lesson_routes(site_, shelf, content_.scenes, loop_);
    api::add_clip_routes(site_, shelf, clip_services(), command_.clips);
    api::add_embedding_routes(site_, shelf, content_.scenes, loop_, command_.snapshots.shared_s);
    api::add_lesson_link_routes(site_, lesson_shelf(), [this] { return network_pages(); });
    api::add_at_home_route(site_, *content_.library, content_.scenes, loop_);
    api::add_preview_route(site_, content_.scenes, loop_);
    api::add_operations_routes(site_, [this] { return health(); });
    api::add_openapi_route(site_);
  }

  api::ClipServices clip_services() {
    const auto later = [this](double delay_s, std::function<void()> task) {
      delay_s > 0 ? loop_.after(delay_s, std::move(task)) : loop_.post(std::move(task));
    };
    return {.scenes = content_.scenes,
            .queue = pipeline_,
            .clock = loop_,
            .later = later,
            .revision = [store = content_.library->satellites] { return store->revision(); },
            .font = content_.library->font};
  }

  api::LessonShelf lesson_shelf() const {
    const auto& folder = command_.state_dir;
    return {.folder = folder && !command_.no_uploads ? std::optional(*folder / "lessons") : std::nullopt};
  }

  /// The operator's replace shipped ones of the same name. The tests open the links of those shipped.
  api::Lessons lessons() const {
    const auto& own = command_.content.data;
    api::Lessons all =
        own ? api::load_lessons(*own / "lessons", &content_.scenes, loop_.unix_s()) : api::Lessons();
    all.merge(api::load_lessons(content_.share / "data/lessons", nullptr, loop_.unix_s()));
    return all;
  }

  /// Compiles the shaders and loads the maps of the first view, and lists the names, so that nobody waits.
  void warm_up() {
    const std::jthread names([this] { sky::name_lists(*content_.library); });
    const auto draw = [this](picture::Detail detail) {
      pipeline::Job job =
          api::snapshot_job(content_.scenes, protocol::read_link(content_.scenes.first_link()), 1280, 720,
                            api::SnapshotKind::jpeg, loop_.unix_s());
      job.detail = detail;
      draw_first_picture(pipeline_, std::move(job));
    };
    // Each decodes maps of its own.
    std::future<void> moving = std::async(std::launch::async, draw, picture::Detail::motion);
    draw(picture::Detail::still);
    moving.get();
  }

  bool listens_everywhere() const { return server_.address() == "0.0.0.0" || server_.address() == "::"; }

  std::string page_at(const std::string& host) const {
    const bool is_v6 = host.find(':') != std::string::npos;
    return fmt::format("http://{}:{}{}/", is_v6 ? "[" + host + "]" : host, server_.port(),
                       command_.policy.base_path);
  }

  std::vector<std::string> network_pages() const {
    // A container's own address means nothing to the network outside it.
    const bool contained =
        std::filesystem::exists("/.dockerenv") || std::filesystem::exists("/run/.containerenv");
    std::vector<std::string> pages;
    if (listens_everywhere() && (command_.policy.for_class || !contained)) {
      for (const std::string& address : api::local_addresses()) pages.push_back(page_at(address));
    }
    return pages;
  }

  void announce() const {
    logging::log(Level::info, pipeline_.is_gpu() ? "drawing on a GPU" : "drawing in software",
                 {{"renderer", pipeline_.renderer_name()}});
    if (listens_everywhere()) {
      logging::log(
          Level::notice, "listening on every interface",
          {{"access", command_.policy.access_key.empty() ? "anyone who can reach this machine" : "by key"}});
    }
    logging::log(Level::notice, "ready",
                 {{"version", ORRERY_VERSION}, {"url", page_at(command_.server.host)}});
    if (!listens_everywhere()) return;
    logging::log(Level::info, "on this machine", {{"url", page_at("localhost")}});
    for (const std::string& page : network_pages())
      logging::log(Level::info, "on the network", {{"url", page}});
  }

  api::Health health() const {
    return {.version = ORRERY_VERSION,
            .renderer = pipeline_.renderer_name(),
            .gpu = pipeline_.is_gpu(),
            .stopping = stopping_,
            .takes_sessions = hub_.takes_sessions(),
            .sessions = hub_.metrics(),
            .pipeline = pipeline_.metrics(),
            .snapshots = snapshots_.metrics()};
  }

  /// A second signal does not wait for anything.
  void begin_to_stop() {
    if (std::exchange(stopping_, true)) return stop(0);
    logging::log(Level::info, "stopping", {{"viewers", std::to_string(hub_.metrics().viewers)}});
    loop_.after(command_.stop_delay_s, [this] { stop(stop_grace_s); });
  }

  /// The port closes first, so that a proxy sends the viewers who reconnect to another node.
  void stop(double grace_s) {
    server_.stop(grace_s, [this] { loop_.quit(); });
    hub_.stop();
  }

  const ServeCommand& command_;
  net::Loop loop_;
  Content content_;
  pipeline::Pipeline pipeline_;
  session::Signer signer_;
  session::Hub hub_;
  api::Snapshots snapshots_;
  api::Site site_;
  net::Server server_;
  bool stopping_ = false;
};

}  // namespace

int run(const ServeCommand& command) {
  logging::configure_log(command.log_level, command.log_format);
  const ServeCommand settled = with_secret(command);
  return on_a_working_device(settled.content, [&](gl::DeviceWish device) {
    Node(settled, device).serve();
    return 0;
  });
}

}  // namespace orrery::cli
