import {
  faCalendarCheck,
  faClockRotateLeft,
  faGaugeHigh,
  faGear,
  faRightFromBracket,
  faUsers,
} from '@fortawesome/free-solid-svg-icons';
import { NavLink } from 'react-router';
import { Wordmark } from '@/components/common/wordmark';
import { Icon } from '@/components/ui/icon';
import { PATHS } from '@/lib/client/paths';
import { signOut, useSession } from '@/lib/client/stores/session';

const LINKS = [
  { to: PATHS.dashboard, label: 'Resumen', icon: faGaugeHigh },
  { to: PATHS.portfolio, label: 'Contribuyentes', icon: faUsers },
  { to: PATHS.closing, label: 'Cierre', icon: faCalendarCheck },
  { to: PATHS.history, label: 'Historial', icon: faClockRotateLeft },
];

const ITEM =
  'flex h-8 items-center gap-3 rounded-md px-1.5 text-xs font-medium outline-white -outline-offset-2 hover:text-white aria-[current]:bg-white/15 aria-[current]:text-white sm:px-3 sm:text-[13px] lg:h-9 lg:text-sm';

/** A top bar, which becomes a side bar from the `lg` breakpoint. */
export function Navigation() {
  const user = useSession((state) => state.user);
  return (
    <header className="sticky top-0 z-30 flex h-12 shrink-0 items-center bg-sidebar px-2 text-sidebar-foreground sm:gap-4 sm:px-4 lg:h-dvh lg:w-52 lg:flex-col lg:items-stretch lg:px-3 lg:py-4">
      <Wordmark className="hidden text-white sm:flex lg:px-2 lg:py-1" />
      <nav aria-label="Principal" className="flex flex-1 lg:flex-col lg:gap-0.5">
        {LINKS.map(({ to, label, icon }) => (
          <NavLink key={to} to={to} className={ITEM}>
            <Icon icon={icon} className="hidden lg:block" />
            {label}
          </NavLink>
        ))}
        <NavLink to={PATHS.settings} title="Configuración" className={`${ITEM} ml-auto lg:mt-auto lg:ml-0`}>
          <Icon icon={faGear} />
          <span className="max-lg:sr-only">Configuración</span>
        </NavLink>
        <button type="button" title="Cerrar sesión" onClick={signOut} className={ITEM}>
          <Icon icon={faRightFromBracket} />
          <span className="max-lg:sr-only">Cerrar sesión</span>
        </button>
      </nav>
      <div className="hidden border-t border-white/15 px-3 pt-3 text-xs lg:block">
        <p className="truncate font-medium text-white">{user?.name}</p>
        <p className="truncate">{user?.email}</p>
      </div>
    </header>
  );
}
