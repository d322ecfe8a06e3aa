import type { Naming } from '../../model/naming.js';
import { identifierRule } from '../shared/naming.js';

const C_WORDS = `alignas alignof auto bool break case char const constexpr continue default do double else enum extern false
  float for goto if inline int long nullptr register return short signed sizeof static static_assert struct switch
  thread_local true typedef union unsigned void volatile while`;

const inC = identifierRule(`${C_WORDS} restrict typeof`);
const inCpp = identifierRule(
  `${C_WORDS} and and_eq asm bitand bitor catch char8_t char16_t char32_t class co_await co_return co_yield compl concept
   const_cast consteval constinit decltype delete dynamic_cast explicit export friend mutable namespace new noexcept not
   not_eq operator or or_eq private protected public reinterpret_cast requires static_cast template this throw try typeid
   typename using virtual wchar_t xor xor_eq`,
);

export const naming: Naming = {
  objection: (name, _, files) => (files.every((file) => /\.[ch]$/.test(file)) ? inC : inCpp)(name),
};
