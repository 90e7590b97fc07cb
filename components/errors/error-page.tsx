import type { ReactNode } from 'react';
import { Link, useLocation } from 'react-router';
import { Button, buttonVariants } from '@/components/ui/button';
import { PATHS } from '@/lib/client/paths';

interface PageProps {
  status: number;
  title: string;
  description: string;
  detail?: string;
  children?: ReactNode;
}

function Page({ status, title, description, detail, children }: PageProps) {
  return (
    <main className="grid min-h-dvh grid-cols-1 content-center justify-items-center gap-2 p-6 text-center">
      <title>{`${title} · Sereno`}</title>
      <p className="figure text-5xl font-semibold tracking-tight text-primary">{status}</p>
      <h1 className="text-xl font-semibold">{title}</h1>
      <p className="max-w-sm text-muted-foreground">{description}</p>
      {detail && (
        <p lang="en" className="caption max-w-full font-mono">
          {detail}
        </p>
      )}
      <div className="mt-4 flex gap-2">
        {children}
        <Link to={PATHS.dashboard} className={buttonVariants()}>
          Ir al inicio
        </Link>
      </div>
    </main>
  );
}

export function NotFoundPage() {
  const { pathname } = useLocation();
  return (
    <Page
      status={404}
      title="Página no encontrada"
      description="La página que estás buscando no existe o ha sido movida."
      detail={`Page not found: ${pathname}`}
    />
  );
}

export function ErrorPage({ error }: { error: unknown }) {
  const { status, statusMessage }: Record<string, unknown> = Object(error);
  const message = typeof statusMessage === 'string' ? statusMessage : 'Internal Server Error';
  return (
    <Page
      status={typeof status === 'number' ? status : 500}
      title={status === 404 ? 'Page Not Found' : message}
      description="No pudimos mostrar esta pantalla. Tus datos siguen guardados."
    >
      <Button variant="outline" onClick={() => location.reload()}>
        Reintentar
      </Button>
    </Page>
  );
}
