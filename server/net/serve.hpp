#pragma once

#include <utility>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>

#include "server/net/connections.hpp"

namespace orrery::net {

namespace asio = boost::asio;
using ErrorCode = boost::system::error_code;

// Naming the executor spares every operation the type-erased one, in compile time and at run time.
using Executor = asio::io_context::executor_type;
using Socket = asio::basic_stream_socket<asio::ip::tcp, Executor>;
using Timer = asio::steady_timer::rebind_executor<Executor>::other;

/// Each takes the socket over, and returns at once.
void serve_http(Connections& all, Socket socket, const std::string& peer);
/// `request` is an admitted upgrade.
void serve_websocket(Connections& all, Socket socket, const api::Request& request);

/// The status line and the headers.
std::string response_head(const api::Response& response, bool keep_alive);

}  // namespace orrery::net
