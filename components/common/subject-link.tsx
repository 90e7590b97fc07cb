import { Link } from 'react-router';
import { PATHS } from '@/lib/client/paths';
import { SampleBadge } from './badges';

export function SubjectLink({ id, name, sample = false }: { id: string; name: string; sample?: boolean }) {
  return (
    <>
      <Link
        to={PATHS.quickView(id)}
        className="mr-1 rounded-xs font-medium wrap-anywhere hover:text-primary hover:underline"
      >
        {name}
      </Link>{' '}
      <SampleBadge sample={sample} />
    </>
  );
}
