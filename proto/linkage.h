/* What libaffect's headers say differently to each compiler. */
#pragma once

#if defined(_WIN32) && !defined(AF_STATIC)
#define AF_DATA __declspec(dllimport)
#ifndef PROTOBUF_C_USE_SHARED_LIB
#define PROTOBUF_C_USE_SHARED_LIB /* affect.dll holds protobuf-c too. */
#endif
#else
#define AF_DATA
#endif

#ifdef __GNUC__
#define AF_ATTRIBUTES(...) __attribute__((__VA_ARGS__))
#else
#define AF_ATTRIBUTES(...)
#endif

#if defined(__MINGW32__) && !defined(__clang__)
#define AF_PRINTF(text, first) AF_ATTRIBUTES(format(gnu_printf, text, first))
#else
#define AF_PRINTF(text, first) AF_ATTRIBUTES(format(printf, text, first))
#endif

#include <protobuf-c/protobuf-c.h>
