#include "grader/base/log.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include "grader/base/text.hpp"

namespace grader::log {
namespace {

constexpr const char* plain_pattern = "grader: %l: %v";

spdlog::logger& logger() {
    static spdlog::logger instance = [] {
        spdlog::logger made("grader", std::make_shared<spdlog::sinks::stderr_sink_mt>());
        made.set_level(spdlog::level::warn);
        made.set_pattern(plain_pattern);
        return made;
    }();
    return instance;
}

void write(spdlog::level::level_enum level, std::string_view message) {
    if (logger().should_log(level)) logger().log(level, spdlog::string_view_t(printable_line(message)));
}

}  // namespace

void configure(Level least, bool timestamps) {
    using namespace spdlog;
    logger().set_level(least == Level::Debug ? level::debug : least == Level::Info ? level::info : level::warn);
    logger().set_pattern(timestamps ? "%Y-%m-%dT%H:%M:%S.%eZ %l: %v" : plain_pattern, pattern_time_type::utc);
}

void debug(std::string_view message) {
    write(spdlog::level::debug, message);
}

void info(std::string_view message) {
    write(spdlog::level::info, message);
}

void warn(std::string_view message) {
    write(spdlog::level::warn, message);
}

void error(std::string_view message) {
    write(spdlog::level::err, message);
}

}  // namespace grader::log
