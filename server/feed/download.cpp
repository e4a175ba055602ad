#include "server/feed/download.hpp"

#include <memory>

#include <curl/curl.h>

namespace orrery::feed {
namespace {

struct Transfer {
  std::string& body;
  std::size_t most_bytes;
  const std::stop_token& stop;
};

std::size_t take_bytes(char* bytes, std::size_t /*one*/, std::size_t count, void* opaque) {
  const Transfer& transfer = *static_cast<const Transfer*>(opaque);
  if (transfer.body.size() + count > transfer.most_bytes) return 0;
  transfer.body.append(bytes, count);
  return count;
}

int should_stop(void* opaque, curl_off_t /*due*/, curl_off_t /*done*/, curl_off_t /*due_up*/,
                curl_off_t /*done_up*/) {
  return static_cast<const Transfer*>(opaque)->stop.stop_requested() ? 1 : 0;
}

}  // namespace

Download download(const std::string& url, std::size_t most_bytes, const std::stop_token& stop, long most_s) {
  const std::unique_ptr<CURL, void (*)(CURL*)> handle(curl_easy_init(), curl_easy_cleanup);
  CURL* curl = handle.get();
  if (curl == nullptr) return {.trouble = "libcurl could not start"};
  Download result;
  Transfer transfer{result.body, most_bytes, stop};
  curl_easy_setopt(curl, CURLOPT_URL, url.c_str());
  curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https");
  curl_easy_setopt(curl, CURLOPT_USERAGENT, "Orrery");
  curl_easy_setopt(curl, CURLOPT_ACCEPT_ENCODING, "");
  curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, 20L);
  curl_easy_setopt(curl, CURLOPT_TIMEOUT, most_s);
  curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, take_bytes);
  curl_easy_setopt(curl, CURLOPT_WRITEDATA, &transfer);
  curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
  curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, should_stop);
  curl_easy_setopt(curl, CURLOPT_XFERINFODATA, &transfer);
  if (const CURLcode code = curl_easy_perform(curl); code != CURLE_OK)
    return {.trouble = code == CURLE_WRITE_ERROR ? "the answer is too large" : curl_easy_strerror(code)};
  curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &result.status);
  const char* elsewhere = nullptr;
  curl_easy_getinfo(curl, CURLINFO_REDIRECT_URL, &elsewhere);
  if (elsewhere != nullptr) result.trouble = std::string("it has moved to ") + elsewhere;
  return result;
}

}  // namespace orrery::feed
