/** The app's pages. Its router and the server, which answers 404 for any other, both go by these. */
export const PATHS = {
  login: '/login',
  dashboard: '/dashboard',
  portfolio: '/contribuyentes',
  closing: '/cierre',
  history: '/historial',
  settings: '/configuracion',
  quickView: (subjectId: string) => `/contribuyentes/quickview/${subjectId}`,
  plan: (subjectId: string) => `/contribuyentes/quickview/${subjectId}/regularizar`,
  year: (subjectId: string) => `/contribuyentes/quickview/${subjectId}/renta`,
  books: (subjectId: string) => `/contribuyentes/quickview/${subjectId}/libros`,
  draft: (subjectId: string, period: string) => `/contribuyentes/quickview/${subjectId}/f29/${period}`,
};
