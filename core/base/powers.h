/* Powers, logarithms and what is made of them. The C library's differ in their last bits between
 * systems, versions and processors, and a journal must replay alike on all. These are plain
 * arithmetic. Each is right to 13 digits, and exact for a whole power of 2. */
#pragma once

/* 0 below -1022. */
double af_exp2(double x);
double af_exp(double x);
/* Minus infinity for 0, and not a number below 0. */
double af_log2(double x);
double af_ln(double x);
/* The base must not be negative. */
double af_pow(double base, double exponent);
double af_tanh(double x);
double af_atanh(double x);
