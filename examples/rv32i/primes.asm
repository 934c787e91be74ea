# Counts the primes below 65536 into x10, with the sieve of Eratosthenes.
# x11 gets their sum.

  lui x8, 0x10          # the sieve has a byte for each number, from here on
  lui x9, 0x10          # the limit
  addi x10, x0, 0
  addi x11, x0, 0

  add x5, x8, x0
  add x6, x8, x9
clear:
  sw x0, 0(x5)
  addi x5, x5, 4
  bltu x5, x6, clear

  addi x12, x0, 2
number:
  add x5, x8, x12
  lbu x6, 0(x5)
  bne x6, x0, next
  addi x10, x10, 1
  add x11, x11, x12
  jal x1, strike
next:
  addi x12, x12, 1
  blt x12, x9, number
  ecall

# Strikes out the multiples of x12.
strike:
  slli x7, x12, 1
  addi x6, x0, 1
multiple:
  bge x7, x9, done
  add x5, x8, x7
  sb x6, 0(x5)
  add x7, x7, x12
  jal x0, multiple
done:
  jalr x0, 0(x1)
