/* Every limit that a client can meet. docs/reference/programming/limits.md lists them for users. */
#pragma once

#define AF_PROTOCOL_VERSION 1

#define AF_FRAME_BYTES_MAX (1u << 20)
#define AF_MESSAGE_BYTES_MAX (64u << 20) /* In parts. */
#define AF_BATCH_MAX 16384u              /* Events, questions or listed characters. */
#define AF_NOTICES_MAX 100u              /* In one reply. */
#define AF_NAME_BYTES_MAX 255u
#define AF_CLIENT_ID_BYTES_MAX 64u
#define AF_UNANSWERED_MAX 4096u /* Commands of one client whose answers a world keeps. */
#define AF_EXPRESSION_BYTES_MAX 4096u
#define AF_EXPRESSION_DEPTH_MAX 32u

#define AF_WORLDS_MAX 65536u
#define AF_CHARACTERS_MAX 10000000u /* In one world. */
#define AF_STREAMS_MAX 4096u        /* On one connection. */
#define AF_EXTENDS_DEPTH_MAX 32u
#define AF_ACTS_MAX 16384u
#define AF_CAPACITY_MAX 4096u           /* Memories of one character. */
#define AF_ACQUAINTANCES_MAX 1000000u   /* Names of which one character keeps only older things. */
#define AF_BACKSTORY_MAX 1024u          /* Of one profile or group. */
#define AF_GOALS_MAX 256u               /* Of one profile; and added to one character. */
#define AF_CONCEPTS_MAX 16384u          /* That one character knows. */
#define AF_STORY_BYTES_MAX 32768u       /* The text of one backstory. */
#define AF_STORIES_BYTES_MAX (4u << 20) /* All of those of one profile or group. */
#define AF_PERCEPTIONS_MAX 1000000u     /* Targets times witnesses. */
#define AF_MOOD_STEPS_MAX 30000u        /* In a feeling's lifetime; a day at the default step. */

#define AF_SECOND_MS 1000LL
#define AF_MINUTE_MS (60 * AF_SECOND_MS)
#define AF_HOUR_MS (60 * AF_MINUTE_MS)
#define AF_DAY_MS (24 * AF_HOUR_MS)
#define AF_YEAR_MS (365 * AF_DAY_MS)
#define AF_TIME_MS_MAX (100000 * AF_YEAR_MS) /* Below 2^53, so exact as a double. */
#define AF_CLOCK_SCALE_MIN 0.001
#define AF_CLOCK_SCALE_MAX 100000.0
