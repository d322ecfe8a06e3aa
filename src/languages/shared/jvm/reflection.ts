/** For `Conventions.lookupByName`. */
export const REFLECTION = /\b(?:get(?:Declared)?(?:Method|Field)|forName|loadClass|find(?:Method|Virtual|Static))\(/;
