#pragma once

#include <libpq-fe.h>

namespace grader::sql {

// clang-format off
#define GRADER_LIBPQ_FUNCTIONS(X) \
    X(PQconninfoParse) X(PQconninfoFree) X(PQconnectdbParams) X(PQfinish) X(PQstatus) X(PQtransactionStatus) \
    X(PQerrorMessage) X(PQparameterStatus) X(PQsetNoticeProcessor) X(PQsocket) \
    X(PQsendQuery) X(PQsendQueryParams) X(PQsendPrepare) X(PQsendQueryPrepared) X(PQconsumeInput) X(PQisBusy) \
    X(PQgetResult) X(PQclear) X(PQresultStatus) X(PQresultErrorField) X(PQntuples) X(PQnfields) X(PQftype) \
    X(PQgetisnull) X(PQgetvalue) X(PQgetlength) X(PQnotifies) X(PQfreemem)
// clang-format on

/// The functions that we use of PostgreSQL's client library.
struct Libpq {
#define GRADER_LIBPQ_MEMBER(name) decltype(&::name) name;
    GRADER_LIBPQ_FUNCTIONS(GRADER_LIBPQ_MEMBER)
#undef GRADER_LIBPQ_MEMBER
};

/// Loads it on first use, since that takes longer than all else a short command does. Throws Error if it is missing.
const Libpq& libpq();

}  // namespace grader::sql
