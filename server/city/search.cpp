#include "server/city/search.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "protocol/text.hpp"
#include "server/assets/slug.hpp"
#include "server/city/escaped_ids.hpp"

namespace orrery::city {
namespace {

/// Appends the text in lower case and without accents, with one dot for each run of the marks that part
/// names.
void append_folded(std::string& folded, std::string_view text) {
  const auto is_ascii = [](char c) { return static_cast<unsigned char>(c) < 128; };
  while (!text.empty()) {
    const char c = text[0];
    std::size_t length = 1;
    if (!is_ascii(c)) {
      length = static_cast<std::size_t>(std::ranges::find_if(text, is_ascii) - text.begin());
      folded += assets::slug_of(text.substr(0, length));
    } else if (c != '.' && c != '/' && c != '\\' && c != ':' && c != '#') {
      folded += c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    } else if (!folded.ends_with('.')) {
      folded += '.';
    }
    text.remove_prefix(length);
  }
}

/// Without what comes along when a name is copied: spaces, a call's arguments, a file's line and column.
std::string_view bare_query(std::string_view text) {
  text = protocol::trimmed(text);
  if (text.ends_with(')') && text.find('(') > 0) text = text.substr(0, text.find('('));
  const std::size_t line = text.find(':', text.find_last_not_of(":0123456789"));
  return text.ends_with(':') ? text : text.substr(0, line);
}

/// What a search looks at in one thing.
struct Searched {
  std::string_view name;
  std::string_view id;
  std::string_view file;
  bool member = false;
};

class NameSearch {
 public:
  explicit NameSearch(std::string_view text) {
    append_folded(query_, bare_query(text));
    qualified_ = query_.find('.') != std::string::npos;
  }

  /// `name_above(n)` gives the name of the nth thing round it, from 1, or nothing.
  template <typename Above>
  void offer(std::uint32_t index, const Searched& thing, Above name_above) {
    Match match = of_name(thing.name);
    if (qualified_ && match > Match::whole_path)
      match = std::min({match, of_lineage(thing.name, name_above), of_id(thing.id), of_file(thing.file)});
    if (match != Match::nothing)
      ranks_[2 * static_cast<std::size_t>(match) + (thing.member ? 1 : 0)].push_back(index);
  }

  std::vector<std::uint32_t> best_first() const {
    std::vector<std::uint32_t> found;
    for (const auto& rank : ranks_) found.insert(found.end(), rank.begin(), rank.end());
    return found;
  }

 private:
  enum class Match : unsigned char { whole_name, whole_path, start_of_name, in_name, in_path, nothing };

  static bool ends_with_parts(std::string_view path, std::string_view parts) {
    return path.ends_with(parts) &&
           (path.size() == parts.size() || path[path.size() - parts.size() - 1] == '.');
  }

  const std::string& fold(std::string_view text) {
    folded_.clear();
    append_folded(folded_, text);
    return folded_;
  }

  Match of_name(std::string_view name) {
    if (query_.empty()) return Match::start_of_name;
    const std::size_t at = fold(name).find(query_);
    if (at == std::string::npos) return Match::nothing;
    return at > 0                           ? Match::in_name
           : folded_.size() > query_.size() ? Match::start_of_name
                                            : Match::whole_name;
  }

  /// In the path that was folded last, from a place on.
  Match of_path(std::size_t from = 0) const {
    if (ends_with_parts(folded_, query_)) return Match::whole_path;
    return folded_.find(query_, from) != std::string::npos ? Match::in_path : Match::nothing;
  }

  /// The text must reach the thing's own name, or a class would be found once for each of its members.
  template <typename Above>
  Match of_lineage(std::string_view name, Above name_above) {
    const std::string_view last_part = std::string_view(query_).substr(query_.rfind('.') + 1);
    const std::size_t own_size = fold(name).size();
    if (!folded_.starts_with(last_part)) return Match::nothing;
    const auto parts = static_cast<int>(std::ranges::count(query_, '.'));
    folded_.clear();
    for (int step = std::min(parts, deepest); step > 0; --step) {
      append_folded(folded_, name_above(step));
      append_folded(folded_, ".");
    }
    append_folded(folded_, name);
    return of_path(folded_.size() - std::min(folded_.size(), own_size + query_.size() - last_part.size()));
  }

  Match of_id(std::string_view id) {
    fold(id);
    const Match as_written = of_path();
    if (id.find('%') == std::string_view::npos) return as_written;
    fold(without_escapes(id));
    return std::min(as_written, of_path());
  }

  /// An editor gives a file's whole path, of which the document has only the end.
  Match of_file(std::string_view file) {
    if (file.empty()) return Match::nothing;
    return ends_with_parts(query_, fold(file)) ? Match::whole_path : of_path();
  }

  static constexpr int deepest = 16;
  std::string query_;
  bool qualified_ = false;
  std::string folded_;
  std::array<std::vector<std::uint32_t>, 2 * static_cast<std::size_t>(Match::nothing)> ranks_;
};

template <typename Thing>
std::string_view name_steps_above(const std::vector<Thing>& things, std::uint32_t Thing::* parent,
                                  std::uint32_t index, int steps) {
  for (; steps > 0 && index != none; --steps) index = things[index].*parent;
  return index == none ? std::string_view() : things[index].name;
}

}  // namespace

std::vector<std::uint32_t> find_nodes(const Navigator& navigator, std::string_view text) {
  const std::vector<Node>& nodes = navigator.nodes;
  NameSearch search(text);
  for (std::uint32_t index = 0; index < nodes.size(); ++index) {
    const Node& node = nodes[index];
    const bool member = node.category > Category::type;
    // A member is found by its file only where its owner would not be.
    const std::uint32_t file = node.anchor.file;
    const bool has_file =
        file != none && (!member || node.parent == none || nodes[node.parent].anchor.file != file);
    search.offer(index, {node.name, node.id, has_file ? navigator.files[file] : std::string_view(), member},
                 [&](int steps) { return name_steps_above(nodes, &Node::parent, index, steps); });
  }
  return search.best_first();
}

std::vector<std::uint32_t> find_elements(const City& city, std::string_view text) {
  NameSearch search(text);
  for (std::uint32_t index = 0; index < city.elements.size(); ++index) {
    const Element& element = city.elements[index];
    search.offer(index, {element.name, element.id, element.file}, [&](int steps) {
      return name_steps_above(city.elements, &Element::district, index, steps);
    });
  }
  return search.best_first();
}

}  // namespace orrery::city
