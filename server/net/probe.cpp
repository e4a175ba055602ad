#include "server/net/probe.hpp"

#include <stdexcept>
#include <utility>

#include <boost/asio/ip/tcp.hpp>

namespace orrery::net {

Probed probe(const std::string& host, int port, std::string_view path) {
  boost::asio::ip::tcp::iostream stream;
  stream.expires_after(std::chrono::seconds(3));
  stream.connect(host, std::to_string(port));
  stream << "GET " << path << " HTTP/1.0\r\n\r\n" << std::flush;

  Probed answer;
  std::string line;
  if (!(stream >> line >> answer.status)) {
    throw std::runtime_error("No answer from " + host + " port " + std::to_string(port) + ": " +
                             stream.error().message() + ".");
  }
  while (std::getline(stream, line) && line != "\r") continue;
  std::getline(stream, answer.body, '\0');
  return answer;
}

}  // namespace orrery::net
