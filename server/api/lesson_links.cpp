#include "server/api/lesson_links.hpp"

#include <algorithm>
#include <fstream>
#include <iterator>
#include <stdexcept>
#include <utility>

#include <nlohmann/json.hpp>

#include "server/api/background.hpp"
#include "server/api/lesson_packing.hpp"
#include "server/api/site.hpp"
#include "server/api/text.hpp"
#include "server/assets/files.hpp"
#include "server/logging/log.hpp"

namespace orrery::api {
namespace {

constexpr std::string_view shelved_mark = "0.";
constexpr std::size_t shelved_name_length = 24;
/// 97 modules a side, which a phone reads across a room.
constexpr std::size_t longest_for_easy_qr = 850;

/// Its short form, unless it cannot be kept.
std::optional<std::string> shelve(const LessonShelf& shelf, const std::string& packed) {
  namespace fs = std::filesystem;
  if (!shelf.folder || packed.size() > shelf.most_bytes_each) return std::nullopt;
  const std::string name = digest(packed).substr(0, shelved_name_length);
  const fs::path file = *shelf.folder / name;
  try {
    if (!fs::exists(file) || fs::file_size(file) != packed.size()) {
      fs::create_directories(*shelf.folder);
      if (std::cmp_greater_equal(std::distance(fs::directory_iterator(*shelf.folder), {}),
                                 shelf.most_lessons))
        throw std::runtime_error(shelf.folder->string() + " is full");
      if (!(std::ofstream(file, std::ios::binary) << packed << std::flush))
        throw std::runtime_error("cannot write " + file.string());
    }
    return std::string(shelved_mark) + name;
  } catch (const std::runtime_error& error) {
    logging::log(logging::Level::warning, "a long lesson gets no short link", {{"cause", error.what()}});
    return std::nullopt;
  }
}

std::string from_shelf(const LessonShelf& shelf, const std::string& name) {
  const bool is_name =
      name.size() == shelved_name_length && name.find_first_not_of("0123456789abcdef") == std::string::npos;
  if (!shelf.folder || !is_name || !std::filesystem::exists(*shelf.folder / name))
    throw protocol::Error("unknown_lesson", "This server does not have that lesson. Ask for its link again.");
  return assets::read_file(*shelf.folder / name, 1);
}

/// Mail folds a long link, and a sentence puts its punctuation after one.
std::string packed_part(std::string_view pasted) {
  std::string text;
  for (std::size_t at = pasted.rfind('#') + 1; at < pasted.size(); ++at) {
    if (pasted[at] == '%') {
      at += 2;  // A packed lesson has nothing that needs an escape.
    } else if (pasted[at] > ' ') {
      text += pasted[at];
    }
  }
  return std::string(trimmed(text, ".,;:!?()<>\"'"));
}

}  // namespace

void add_lesson_link_routes(Site& site, const LessonShelf& shelf, const NetworkPages& network_pages) {
  const Background worker("lesson-links");
  const auto make = [&guard = site.guard(), shelf, network_pages, worker](Request& request,
                                                                          const Reply& reply) {
    const std::string page =
        pupils_pages(guard.policy(), teachers_page(guard, request), network_pages).front();
    worker.handler([shelf, page](const Request& held) {
      const std::string start = page + "lesson#";
      const std::string packed = pack_lesson(protocol::read_lesson(held.body));
      const std::string url = start + packed;
      const auto kept = url.size() > longest_for_easy_qr ? shelve(shelf, packed) : std::nullopt;
      return json_response({{"url", url},
                            {"shortUrl", kept ? nlohmann::json(start + *kept) : nullptr},
                            {"reachable", !is_this_machine(read_web_address(page)->host)},
                            {"qr", qr_code(kept ? start + *kept : url)}});
    })(request, reply);
  };
  site.add({.method = "POST",
            .path = "/api/lesson-link",
            .access = Access::key_holder,
            .max_body_bytes = protocol::Lesson::max_bytes,
            .most_at_once = 16,
            .handler = make});

  const auto open = [shelf](const Request& request) {
    std::string packed = packed_part(request.body);
    if (packed.starts_with(shelved_mark)) packed = from_shelf(shelf, packed.substr(shelved_mark.size()));
    return json_response(protocol::lesson_json(unpack_lesson(packed)));
  };
  site.add({.method = "POST",
            .path = "/api/linked-lesson",
            .access = Access::key_holder,
            .max_body_bytes = 2 * protocol::Lesson::max_bytes,
            .most_at_once = 256,
            .handler = worker.handler(open)});
}

}  // namespace orrery::api
