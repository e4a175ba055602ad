#include "server/api/urls.hpp"

#include <algorithm>
#include <regex>

#include <boost/url/encode.hpp>
#include <boost/url/parse.hpp>
#include <boost/url/pct_string_view.hpp>
#include <boost/url/rfc/unreserved_chars.hpp>

#include "server/api/text.hpp"

namespace orrery::api {
namespace {

std::string percent_decoded(std::string_view text) {
  const auto encoded = boost::urls::make_pct_string_view(text);
  if (!encoded) {
    throw protocol::Error("bad_request", in_quotes(text) +
                                             " has a % that two hexadecimal digits do not follow. " +
                                             "Write a percent sign as %25.");
  }
  return encoded->decode();
}

/// True where a number's sign can follow: at its start, in an exponent, or as the offset of a time of day.
bool sign_may_follow(std::string_view before) {
  static const std::regex ending(R"((^|[=,@:+ ]|\d[eE]|UTC|GMT|:\d\d(\.\d*)?|T\d+)$)", std::regex::icase);
  const std::string_view last = before.substr(before.size() - std::min<std::size_t>(before.size(), 16));
  return std::regex_search(last.begin(), last.end(), ending);
}

/// Forms write a space as '+', but people type "1e+21m" and "18:00+02:00" as they are.
std::string with_spaces(std::string_view value, bool keeps_signs) {
  std::string text(value);
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] != '+') continue;
    const bool before_digit = i + 1 < text.size() && text[i + 1] >= '0' && text[i + 1] <= '9';
    if (!keeps_signs || !before_digit || !sign_may_follow(value.substr(0, i))) text[i] = ' ';
  }
  return text;
}

}  // namespace

std::optional<WebAddress> read_web_address(std::string_view text) {
  // Boost 1.81 refuses a name that starts like an IPv4 address, as "10.0.0.5.nip.io", so it is shown a letter
  // first.
  std::string shown(text);
  const std::size_t slashes = shown.find("://");
  if (slashes == std::string::npos) return std::nullopt;
  const std::size_t letters = shown[slashes + 3] == '[' ? 0 : 1;
  shown.insert(slashes + 3, letters, 'x');
  const auto url = boost::urls::parse_uri(shown);
  if (!url || url->has_userinfo() || url->encoded_host().size() <= letters) return std::nullopt;
  WebAddress address{.scheme = lowered(std::string(url->scheme())),
                     .host = lowered(std::string(url->encoded_host()).substr(letters)),
                     .port = std::string(url->port()),
                     .path = std::string(url->encoded_path())};
  if (address.scheme != "http" && address.scheme != "https") return std::nullopt;
  if (address.port == (address.scheme == "http" ? "80" : "443")) address.port.clear();
  return address;
}

void read_target(Request& request) {
  // Browsers and curl leave '|', '[' and accents unescaped, so a strict parse of the whole would refuse them.
  const std::string_view target = request.target;
  if (!target.starts_with('/')) throw protocol::Error("bad_request", "The request's path must start with /.");
  const std::size_t mark = target.find('?');
  request.path = percent_decoded(target.substr(0, mark));
  request.query.clear();
  if (mark == std::string_view::npos) return;
  for (const std::string_view pair : parts_of(target.substr(mark + 1), '&')) {
    const std::size_t equals = pair.find('=');
    std::string name = percent_decoded(pair.substr(0, equals));
    const std::string_view value = equals == std::string_view::npos ? "" : pair.substr(equals + 1);
    std::string text = percent_decoded(with_spaces(value, (name == "view" || name == "to" || name == "t") &&
                                                              value.size() <= 3 * protocol::max_link_bytes));
    request.query.emplace_back(std::move(name), std::move(text));
  }
}

std::string url_escaped(std::string_view text) {
  static constexpr auto kept = boost::urls::unreserved_chars + boost::urls::grammar::lut_chars("/@,;:=");
  return boost::urls::encode(text, kept);
}

}  // namespace orrery::api
