// The front end: `mount(element, host)` draws svmviz into an element and returns { send(event), close() }.
//
// The app fills the element, which must have a height, and scrolls inside it. It keeps nothing in a global,
// so it works twice on one page. The host loads style.css and vendor/katex/katex.min.css, and hands over:
//
//   channel    open(listener), send(request), close(). Requests and replies are objects, as in
//              engine/protocol.py. A request may overtake the one before it, whose reply is then ignored.
//              The channel calls the listener's
//                connected()                      from now on, requests may be sent
//                receive(reply)
//                disconnected(words, wasRefused)  the words show until connected(): "Offline…", "Loading…".
//                                                 Edits wait. If it was refused, the last one is dropped
//                refresh()                        the course has changed, so draw the page again
//   libraries  katex, and plotly(), a promise of a Plotly that has scatter traces
//   address    home                               the first page's name
//              read()                             { page, code, embed }: code is the ?scene= text or null,
//                                                 and embed a list of controls or null
//                                                 With `offer`, a name, the first scene is a file of the host
//              link(page, code)                   a URL. If this is left out, there are no links to pages
//              write(page, code, title), push(page), watch(callback, signal)        all optional
//   store      optional: { tab, shared }, each with get(key), set(key, text or null) and keys(). None may
//              throw. `tab` outlives a reload and `shared` a closed tab. Without them, work is kept in memory
//   theme      get(), "light" or "dark"; watch(callback, signal); optional set(name), which gets a button
//   keys       optional: where shortcuts are heard, such as the document. By default, only inside the app
//   prerendered(page)  optional: a reply, or a promise of one or of null, to show until the channel connects
//
// page.js makes all but the channel, for a host that has a whole web page to itself.
import { View } from "./view.js";

export function mount(element, host) {
  const view = new View(element, host);
  return { send: (event) => view.send(event), close: () => view.close() };
}
