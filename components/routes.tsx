import { lazy, Suspense } from 'react';
import { Navigate, Route, Routes, useLocation } from 'react-router';
import { loginPathFor, PATHS } from '@/lib/client/paths';
import { useSession } from '@/lib/client/stores/session';
import { DashboardScreen } from './dashboard/dashboard-screen';
import { ErrorBoundary } from './errors/error-boundary';
import { NotFoundPage } from './errors/error-page';
import { useTrail } from './layout/back';
import { Layout } from './layout/layout';
import { useScrollOnNavigation } from './layout/scrolling';
import { Splash } from './layout/splash';
import { SecondFactorGate } from './login/second-factor-gate';
import { PortfolioScreen } from './portfolio/portfolio-screen';

// The dashboard and the portfolio are not lazy: the panel opens on them.
const QuickViewScreen = lazy(() => import('./quick-view/quick-view-screen'));
const DraftScreen = lazy(() => import('./draft/draft-screen'));
const ClosingScreen = lazy(() => import('./closing/closing-screen'));
const PlanScreen = lazy(() => import('./corrections/plan-screen'));
const YearScreen = lazy(() => import('./year/year-screen'));
const BooksScreen = lazy(() => import('./books/books-screen'));
const HistoryScreen = lazy(() => import('./history/history-screen'));
const SettingsScreen = lazy(() => import('./settings/settings-screen'));
const LoginScreen = lazy(() => import('./login/login-screen'));

function SignedIn() {
  const { user, phase, leftOnPurpose } = useSession();
  const { pathname, search, hash } = useLocation();
  if (user)
    return (
      <SecondFactorGate key={user.id}>
        <Layout />
      </SecondFactorGate>
    );
  if (phase === 'hydrating') return <Splash />;
  return <Navigate to={leftOnPurpose ? PATHS.login : loginPathFor(pathname + search + hash)} replace />;
}

export function AppRoutes() {
  const { pathname } = useLocation();
  useScrollOnNavigation();
  useTrail();
  return (
    <ErrorBoundary resetKey={pathname}>
      <Suspense fallback={<Splash />}>
        <Routes>
          <Route index element={<Navigate to={PATHS.dashboard} replace />} />
          <Route path={PATHS.login} element={<LoginScreen />} />
          <Route element={<SignedIn />}>
            <Route path={PATHS.dashboard} element={<DashboardScreen />} />
            <Route path={PATHS.portfolio} element={<PortfolioScreen />} />
            <Route path={PATHS.quickView(':risksubjectid')} element={<QuickViewScreen />} />
            <Route path={PATHS.draft(':risksubjectid', ':period')} element={<DraftScreen />} />
            <Route path={PATHS.plan(':risksubjectid')} element={<PlanScreen />} />
            <Route path={PATHS.year(':risksubjectid')} element={<YearScreen />} />
            <Route path={PATHS.books(':risksubjectid')} element={<BooksScreen />} />
            <Route path={PATHS.closing} element={<ClosingScreen />} />
            <Route path={PATHS.history} element={<HistoryScreen />} />
            <Route path={PATHS.settings} element={<SettingsScreen />} />
          </Route>
          <Route path="*" element={<NotFoundPage />} />
        </Routes>
      </Suspense>
    </ErrorBoundary>
  );
}
