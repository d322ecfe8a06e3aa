function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.split(/\s+/));
}

/** Words of a declaration that are neither its type nor its name. */
export const SPECIFIERS = wordSet(
  `static extern inline const volatile constexpr consteval constinit virtual explicit friend mutable register typedef
  typename struct class union enum thread_local _Thread_local __thread _Noreturn _Atomic restrict`,
);

export const BUILTIN_TYPES = wordSet('void bool _Bool char short int long float double signed unsigned auto wchar_t');

/** Keywords that may stand before a parenthesis or begin a statement. */
export const STATEMENT_KEYWORDS = wordSet(
  `if else for while do switch case default return goto break continue try catch throw new delete sizeof alignof alignas
  decltype typeof typeid noexcept static_assert _Static_assert defined asm operator using namespace template requires
  co_return co_await co_yield and or not public private protected this`,
);

/** Keywords of C++ that C code may use as names. */
export const CPP_KEYWORDS = wordSet(
  `new delete class this template namespace operator private public protected try catch throw using virtual friend
  typename export explicit mutable final override concept requires module import`,
);

/** What may follow a parameter list. */
export const FUNCTION_SUFFIXES = wordSet('const volatile noexcept override final throw try requires');

/** Extensions of compilers that say nothing about what a name means. */
export const EXTENSION_CALLS = wordSet(
  '__attribute__ __attribute __declspec alignas _Alignas _Pragma __pragma __launch_bounds__',
);
export const EXTENSION_WORDS = wordSet(
  `__restrict __restrict__ __extension__ __inline __inline__ __forceinline __cdecl __stdcall __fastcall __user __iomem
  __global__ __device__ __host__ __shared__ __constant__ __managed__ __forceinline__ __noinline__`,
);

export const CAST = /^(?:static|dynamic|reinterpret|const|down|implicit|bit|qobject)_cast$/;

/** Macros are told by their spelling: `API`, `GUARDED_BY`, `__init`, `_In_`, `PyAPI_FUNC`. */
export function looksLikeMacro(word: string): boolean {
  return /^(?:_*[A-Z][A-Z\d_]+|__[a-z]\w*|_[A-Z]\w*_|\w*[A-Z]{2}_[A-Z\d_]{3,})$/.test(word) && !SPECIFIERS.has(word);
}

export function isKeyword(word: string): boolean {
  return SPECIFIERS.has(word) || BUILTIN_TYPES.has(word) || STATEMENT_KEYWORDS.has(word) || EXTENSION_CALLS.has(word);
}
