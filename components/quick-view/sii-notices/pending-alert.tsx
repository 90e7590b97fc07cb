import { Link } from 'react-router';
import { Alert } from '@/components/ui/alert';
import type { NoticeList } from '@/lib/contracts/notices';
import { describeNotice } from '@/lib/domain/notices';
import { formatCount } from '@/lib/domain/pesos';
import { tabLink } from '../tab-links';

export function PendingNoticeAlert({ list: { notices, today } }: { list: NoticeList }) {
  const [first, ...others] = notices.filter(({ pending }) => pending);
  if (!first) return null;
  return (
    <Alert variant="warning">
      {describeNotice(first, today)}.{' '}
      <Link to={tabLink('notificaciones')} className="link">
        {others.length > 0 ? `Ver las ${formatCount(others.length + 1, 'pendiente')}` : 'Ver la notificación'}
      </Link>
    </Alert>
  );
}
