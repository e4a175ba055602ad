#include "server/cli/options.hpp"

#include <algorithm>
#include <sstream>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "protocol/language.hpp"
#include "server/api/text.hpp"

namespace orrery::cli {
namespace {

using Take = std::function<void(const std::string&)>;

[[noreturn]] void refuse_value(std::string_view value, const std::string& wanted) {
  throw protocol::Error("bad_option", "is " + api::in_quotes(value) + ", but it must be " + wanted + ".");
}

/// Adds a subcommand's options. Every value is taken as text, so that all refusals read alike.
class Options {
 public:
  Options(CLI::App& command, bool has_variables) : command_(command), has_variables_(has_variables) {}

  void heading(std::string text) { heading_ = std::move(text); }

  CLI::Option* value(const std::string& name, const char* type, const std::string& help, const Take& take) {
    const std::string label = name + (has_variables_ ? " (" + variable_of(name) + ")" : "");
    const auto take_named = [label, take](const std::string& text) {
      try {
        take(std::string(api::trimmed(text)));
      } catch (const protocol::Error& error) {
        throw CLI::ValidationError(label + " " + error.what());
      }
    };
    return placed(command_.add_option_function<std::string>(name, take_named, help), name)
        ->type_name(type)
        ->take_last();
  }

  void text(const std::string& name, const char* type, const std::string& help, std::string& target) {
    value(name, type, help, [&target](const std::string& text) { target = text; })->default_str(target);
  }

  void path(const std::string& name, const char* type, const std::string& help,
            std::optional<std::filesystem::path>& target) {
    value(name, type, help, [&target](const std::string& text) { target = text; });
  }

  /// The target is `unit` times the number given.
  template <typename Number>
  void whole(const std::string& name, const std::string& help, Number& target, int least, int most,
             Number unit = 1) {
    const auto take = [&target, least, most, unit](const std::string& text) {
      const std::optional<int> number = api::whole_number(text);
      if (!number || *number < least || *number > most) {
        refuse_value(text, "a whole number from " + std::to_string(least) + " to " + std::to_string(most));
      }
      target = *number * unit;
    };
    value(name, "N", help, take)->default_str(std::to_string(static_cast<int>(target / unit)));
  }

  /// Items are parted by commas or spaces, and the option may be repeated.
  void list(const std::string& name, const std::string& help, const Take& take_item) {
    const auto take = [take_item](std::string text) {
      std::ranges::replace_if(text, [](char c) { return c == ' ' || c == '\n'; }, ',');
      for (const std::string_view item : api::parts_of(text, ',')) take_item(api::lowered(item));
    };
    value(name, "LIST", help, take)->join(',');
  }

  /// The target becomes the choice's place among `names`.
  template <typename Enum>
  void choice(const std::string& name, const std::string& help, Enum& target,
              std::vector<std::string> names) {
    const auto take = [&target, names](const std::string& text) {
      const auto found = std::ranges::find(names, api::lowered(text));
      if (found == names.end()) refuse_value(text, "one of " + CLI::detail::join(names, ", "));
      target = static_cast<Enum>(found - names.begin());
    };
    value(name, "NAME", help + ": " + CLI::detail::join(names, ", "), take)
        ->default_str(names.at(static_cast<std::size_t>(target)));
  }

  void flag(const std::string& name, const std::string& help, bool& target) {
    placed(command_.add_flag(name, target, help), name);
  }

  /// For a setting that is kept as text.
  void flag(const std::string& name, const std::string& help, std::string& target) {
    placed(command_.add_flag_callback(name, [&target] { target = "on"; }, help), name);
  }

 private:
  static std::string variable_of(std::string name) {
    for (char& c : name) c = c == '-' ? '_' : static_cast<char>(std::toupper(c));
    return "ORRERY" + name.substr(1);
  }

  CLI::Option* placed(CLI::Option* option, const std::string& name) {
    if (has_variables_) option->envname(variable_of(name));
    return option->group(heading_);
  }

  CLI::App& command_;
  bool has_variables_;
  std::string heading_ = "Options";
};

api::WebAddress web_address_in(const std::string& text) {
  const std::optional<api::WebAddress> address = api::read_web_address(text);
  if (!address) refuse_value(text, "an address such as https://sky.example.org");
  return *address;
}

api::Network network_in(const std::string& text) {
  const std::optional<api::Network> network = api::read_network(text);
  if (!network) refuse_value(text, "an address or a block such as 10.0.0.0/8");
  return *network;
}

std::string origin_in(const std::string& text) { return text == "*" ? text : web_address_in(text).origin(); }

std::string base_path_in(std::string_view text) {
  std::string path;
  for (const std::string_view segment : api::parts_of(text, '/')) path += "/" + std::string(segment);
  return path;
}

void add_content_options(Options& options, ContentOptions& content) {
  options.heading("Content");
  options.path("--city", "FILE", "A city.json to show as the code city", content.city);
  options.path("--navigator", "FILE", "The navigator.json of the same code", content.navigator);
  options.path("--data", "DIR", "A folder of further bodies, orbits, maps and lessons", content.data);
  options.text("--satellites", "FILE|URL", "Orbits of satellites, as TLE or OMM; kept up to date",
               content.satellites);
  options.whole("--tile-memory", "Megabytes of memory for terrain and its tiles", content.tile_memory_bytes,
                64, 1'000'000, std::size_t{1} << 20U);
  options.whole("--tile-cache", "Megabytes of disk for tiles from the web", content.tile_cache_bytes, 0,
                1'000'000, std::size_t{1} << 20U);
  options.flag("--require-gpu", "Fail rather than draw in software", content.require_gpu);
  options.flag("--software", "Draw in software, even if there is a GPU", content.software);
}

void add_policy_options(Options& options, api::Policy& policy) {
  options.heading("Behind a proxy");
  options.value("--public-url", "URL", "The front page as pupils reach it",
                [&](const std::string& text) { policy.public_url = web_address_in(text); });
  options.value("--base-path", "PATH", "The sub-path it is served under; by default that of --public-url",
                [&](const std::string& text) { policy.base_path = base_path_in(text); });
  options.list("--trusted-proxies", "Addresses or blocks whose X-Forwarded headers count",
               [&](const std::string& item) { policy.trusted_proxies.push_back(network_in(item)); });
  options.list("--allowed-hosts", "Further public names of this server; *.example.org or * for many",
               [&](const std::string& item) {
                 const auto address =
                     api::read_web_address(item.find("://") == std::string::npos ? "http://" + item : item);
                 if (!address) refuse_value(item, "a name such as sky.example.org");
                 policy.allowed_hosts.push_back(address->host);
               });
  options.list("--allowed-origins", "Other sites whose pages may open sessions; * for any",
               [&](const std::string& item) { policy.allowed_origins.push_back(origin_in(item)); });
  options.list("--frame-ancestors", "Other sites that may show the page in a frame; * for any",
               [&](const std::string& item) { policy.frame_ancestors.push_back(origin_in(item)); });

  options.heading("A private server");
  options.text("--access-key", "KEY", "Needed for all but class links and health checks", policy.access_key);
  options.text("--class-key", "KEY", "Needed to start a class", policy.class_key);
}

void add_limit_options(Options& options, ServeCommand& serve) {
  constexpr int million = 1000000;
  options.heading("Limits");
  options.whole("--max-sessions", "Views drawn at once; a class is one", serve.limits.max_sessions, 1,
                million);
  options.whole("--max-room-size", "Pupils in one class", serve.limits.max_room_size, 1, million);
  options.whole("--max-connections", "Open connections", serve.server.max_connections, 1, million);
  options.whole("--max-connections-per-address", "Open connections from one address",
                serve.server.max_connections_per_address, 1, million);
  options.whole("--max-request-rate", "Requests a second from one address", serve.policy.max_request_rate, 1,
                million);
  options.whole("--max-snapshots", "Snapshots that may wait; half of them from one address",
                serve.snapshots.most_waiting, 1, 10000);
  options.whole("--snapshot-cache", "Megabytes of snapshots to keep", serve.snapshots.cache_bytes, 0, million,
                std::size_t{1} << 20U);
  options.whole("--share-now", "Seconds for which a CDN may share a picture of now; 0 for never",
                serve.snapshots.shared_s, 0, 60);
  options.whole("--max-clips", "Clips that may wait; half of them from one address, and 0 for no clips",
                serve.clips.most_waiting, 0, 1000);
  options.whole("--max-clip-seconds", "The longest clip", serve.clips.limits.longest_s, 1, 3600);
  options.whole("--max-clip-side", "A clip's longest side, in pixels", serve.clips.limits.largest_side_px,
                clip::smallest_side_px, 4096);
  options.whole("--clip-cache", "Megabytes of clips to keep", serve.clips.cache_bytes, 0, million,
                std::size_t{1} << 20U);
  options.whole("--request-timeout", "Seconds to send a request", serve.server.request_timeout_s, 1, 3600);
  options.whole("--ping-interval", "Seconds between pings on a silent WebSocket",
                serve.server.ping_interval_s, 1, 3600);
}

void add_serve_options(Options options, ServeCommand& serve) {
  options.text("--host", "HOST", "The address to listen on", serve.server.host);
  options.whole("--port", "The port; 0 takes any free one", serve.server.port, 0, 65535);
  options.flag("--class", "Listen on the local network, so that pupils can join", serve.policy.for_class);
  options.list("--staff", "With --class, further addresses or blocks that may upload and read /metrics",
               [&](const std::string& item) { serve.policy.staff.push_back(network_in(item)); });
  add_content_options(options, serve.content);
  add_policy_options(options, serve.policy);
  options.flag("--no-uploads", "Refuse uploaded cities, and keep no lessons", serve.no_uploads);
  add_limit_options(options, serve);

  options.heading("Running");
  options.text("--secret", "TEXT", "Signs classes; the same on every node. Prefer the variable",
               serve.policy.secret);
  options.path("--state-dir", "DIR",
               "Where satellites, tiles and shared lessons are kept, and a secret when none is given",
               serve.state_dir);
  options.whole("--stop-delay", "Seconds to fail readiness before stopping", serve.stop_delay_s, 0, 3);
  options.choice("--log-level", "What to log", serve.log_level, {"debug", "info", "warning", "error"});
  options.choice("--log-format", "How to log", serve.log_format, {"text", "json"});
}

void add_language_option(Options& options, std::string& language) {
  options.value("--lang", "TAG", "The language of the sky's names", [&](const std::string& text) {
    const auto tag = protocol::language_tag(text);
    if (!tag) refuse_value(text, std::string(protocol::a_language_tag));
    language = *tag;
  });
}

void add_snapshot_options(Options options, SnapshotCommand& snapshot) {
  options
      .value("link", "LINK", "The text after # in the page's address, or the whole address",
             [&](const std::string& text) { snapshot.link = text; })
      ->required()
      ->multi_option_policy(CLI::MultiOptionPolicy::Throw);
  const auto take_output = [&](const std::string& text) {
    snapshot.output = text;
    const std::string ending = api::lowered(snapshot.output.extension().string());
    if (ending != ".png" && ending != ".jpg" && ending != ".jpeg") refuse_value(text, "a .png or .jpg file");
    snapshot.kind = ending == ".png" ? api::SnapshotKind::png : api::SnapshotKind::jpeg;
  };
  options.value("-o,--output", "FILE", "The .png or .jpg file to write", take_output)->required();
  const auto take_size = [&](const std::string& text) {
    const std::string lower = api::lowered(text);
    const std::size_t cross = lower.find('x');
    const auto side = [&](std::size_t from, std::size_t count) {
      const int pixels = api::whole_number(api::trimmed(lower.substr(from, count))).value_or(0);
      if (cross == std::string::npos || pixels < 1 || pixels > api::largest_snapshot_px) {
        refuse_value(text, "a size from 1x1 to 4096x4096");
      }
      return pixels;
    };
    snapshot.width = side(0, cross);
    snapshot.height = side(cross + 1, std::string::npos);
  };
  options.value("--size", "WxH", "The picture's size in pixels", take_size)->default_str("1280x720");
  add_language_option(options, snapshot.language);
  add_content_options(options, snapshot.content);
}

void add_clip_options(Options options, ClipCommand& clip) {
  options
      .value("subject", "LINK|LESSON", "A link, or a lesson's .json file",
             [&](const std::string& text) { clip.subject = text; })
      ->required()
      ->multi_option_policy(CLI::MultiOptionPolicy::Throw);
  const auto take_output = [&](const std::string& text) {
    clip.output = text;
    if (api::lowered(clip.output.extension().string()) != ".mp4") refuse_value(text, "an .mp4 file");
  };
  options.value("-o,--output", "FILE", "The .mp4 file to write", take_output)->required();
  options.text("--seconds", "N", "Its length; by default 10, or a lesson's own", clip.settings["seconds"]);
  options.text("--fps", "N", "Frames a second; by default 30", clip.settings["fps"]);
  const auto take_size = [&](const std::string& text) {
    static const std::map<std::string, std::string> shapes{
        {"landscape", "1280x720"}, {"square", "1080x1080"}, {"upright", "720x1280"}};
    const std::string name = api::lowered(text);
    const std::string size = shapes.contains(name) ? shapes.at(name) : name;
    const std::vector<std::string_view> sides = api::parts_of(size, 'x');
    if (sides.size() != 2) refuse_value(text, "a size from 16x16 to 4096x4096, landscape, square or upright");
    clip.settings["width"] = sides[0];
    clip.settings["height"] = sides[1];
  };
  options.value("--size", "WxH", "Even numbers of pixels; or landscape, square or upright", take_size)
      ->default_str("1280x720");
  options.text("--to", "LINK", "Fly to this second link", clip.settings["to"]);
  options.text("--rate", "N", "Seconds of the sky a second, in place of the link's", clip.settings["rate"]);
  options.flag("--clock", "Show the date and time", clip.settings["clock"]);
  options.flag("--fit", "As on a screen: keep the subject whole, and scale the labels", clip.settings["fit"]);
  add_language_option(options, clip.language);
  add_content_options(options, clip.content);
}

void add_almanac_options(Options options, AlmanacCommand& almanac) {
  options.text("--at", "PLACE", "A town, or LAT,LNG[,HEIGHT]; without it, the whole Earth",
               almanac.query["at"]);
  options.text("--from", "TIME", "A date such as 2027-01-01; by default now", almanac.query["from"]);
  options.text("--to", "TIME", "By default a year later", almanac.query["to"]);
  options.text("--kinds", "LIST", "Such as full-moon,eclipses or rise,set or all", almanac.query["kinds"]);
  options.text("--target", "ID", "Only this one's events, such as its rising", almanac.query["target"]);
  options.choice("--format", "How to write it", almanac.format, {"text", "csv", "json"});
  options.path("--data", "DIR", "A folder of further bodies", almanac.data);
  options.text("--satellites", "FILE|URL", "Orbits of satellites, as TLE or OMM", almanac.satellites);
}

}  // namespace

Command read_command(std::vector<std::string> arguments) {
  CLI::App app("Orrery streams the solar system, the stars and code cities to a browser.", "orrery");
  app.set_version_flag("--version", "orrery " ORRERY_VERSION);
  app.require_subcommand(0, 1);
  app.get_formatter()->column_width(46);

  // CLI11 would read the variables of the other subcommands too, and refuse the call for theirs.
  const std::string called = arguments.empty() ? "" : arguments.front();

  ServeCommand serve;
  CLI::App& serving = *app.add_subcommand("serve", "Serve the page, its streams and the snapshot API");
  add_serve_options({serving, called == "serve"}, serve);

  SnapshotCommand snapshot;
  CLI::App& drawing = *app.add_subcommand("snapshot", "Draw a link into a file");
  add_snapshot_options({drawing, false}, snapshot);

  ClipCommand clip;
  CLI::App& filming = *app.add_subcommand("clip", "Make a video of a link or a lesson");
  add_clip_options({filming, false}, clip);

  AlmanacCommand almanac;
  CLI::App& listing = *app.add_subcommand("almanac", "Print a table of events in the sky");
  add_almanac_options({listing, false}, almanac);

  HealthCommand health;
  CLI::App& asking = *app.add_subcommand("health", "Exit with 0 if a running server is well");
  Options health_options(asking, called == "health");
  health_options.text("--host", "HOST", "The server's address", health.host);
  health_options.whole("--port", "Its port", health.port, 1, 65535);

  try {
    std::ranges::reverse(arguments);
    app.parse(arguments);
  } catch (const CLI::ParseError& error) {
    std::ostringstream text;
    const bool is_wrong = app.exit(error, text, text) != 0;
    return Message{is_wrong ? exit_wrong_call : 0, (is_wrong ? "orrery: " : "") + text.str()};
  }
  if (drawing.parsed()) return snapshot;
  if (filming.parsed()) return clip;
  if (listing.parsed()) return almanac;
  if (asking.parsed()) return health;
  if (!serving.parsed()) return Message{exit_wrong_call, app.help()};

  if (serve.policy.for_class && serving.count("--host") == 0) serve.server.host = "0.0.0.0";
  if (serve.policy.public_url && serving.count("--base-path") == 0) {
    serve.policy.base_path = base_path_in(serve.policy.public_url->path);
  }
  return serve;
}

}  // namespace orrery::cli
