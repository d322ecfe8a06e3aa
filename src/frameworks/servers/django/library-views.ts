const READS = 'get';
const EDITS = 'get post put';

/** The handlers that the classes of Django and Django REST framework bring, by the last name of each. */
const HANDLERS: readonly [classes: RegExp, handlers: string][] = [
  [/^(View|APIView|GenericAPIView|ViewSet|GenericViewSet)$/, ''],
  [/^(Base)?(Template|List|Detail|DateDetail|ArchiveIndex|\w+Archive)View$/, READS],
  [/^Password(Change|Reset)(Done|Complete)View$/, READS],
  [/^(Base)?(Form|ProcessForm|Create|Update|Login|Password(Change|Reset|ResetConfirm))View$/, EDITS],
  [/^(Base)?DeleteView$/, 'get post delete'],
  [/^RedirectView$/, 'get post put patch delete'],
  [/^(LogoutView|ObtainAuthToken|Token\w+View)$/, 'post'],
  [/^ModelViewSet$/, 'list create retrieve update partial_update destroy'],
  [/^ReadOnlyModelViewSet$/, 'list retrieve'],
];

/** The words that the names of generic API views and model mixins are made of. */
const WORDS: Readonly<Record<string, { methods: string; actions: string }>> = {
  List: { methods: 'get', actions: 'list' },
  Create: { methods: 'post', actions: 'create' },
  Retrieve: { methods: 'get', actions: 'retrieve' },
  Update: { methods: 'put patch', actions: 'update partial_update' },
  Destroy: { methods: 'delete', actions: 'destroy' },
};

/** The names of the handlers of a dependency's class, or nothing if they are not known. */
export function libraryHandlers(name: string): string[] | undefined {
  const [, words, ending] = /^((?:List|Create|Retrieve|Update|Destroy)+)(APIView|ModelMixin)$/.exec(name) ?? [];
  const composed = words
    ?.match(/[A-Z][a-z]+/g)
    ?.map((word) => WORDS[word]![ending === 'APIView' ? 'methods' : 'actions']);
  const handlers = composed?.join(' ') ?? HANDLERS.find(([classes]) => classes.test(name))?.[1];
  return handlers?.split(' ').filter(Boolean) ?? (/Mixin$|^(Generic|ABC)$/.test(name) ? [] : undefined);
}

/** The action that a generic API view hands a method to. */
export const ACTIONS_OF_METHOD: Readonly<Record<string, readonly string[]>> = {
  get: ['list', 'retrieve'],
  post: ['create'],
  put: ['update'],
  patch: ['partial_update'],
  delete: ['destroy'],
};

const READING = /^(get_\w+|filter_queryset|paginate_queryset|render_to_response)$/;

/** Whether a library's handler calls this method of the view: `get_queryset`, `form_valid`, `perform_create`. */
export function isCalledBy(handler: string, method: string): boolean {
  if (READING.test(method)) return true;
  const actions = Object.hasOwn(ACTIONS_OF_METHOD, handler) ? ACTIONS_OF_METHOD[handler]! : [handler];
  if (/^form_(in)?valid$/.test(method)) return handler !== 'get';
  return actions.some((action) => [action, action.replace('partial_', '')].includes(method.replace('perform_', '')));
}
