import { type AutoscaleInfo, createChart, LineSeries, LineStyle } from 'lightweight-charts';
import { useEffect, useRef } from 'react';
import { useTheme } from '@/lib/client/stores/theme';
import { AXIS_WIDTH, colorOfLine, formatAxisValue, monthRuns, type Series, timelineOf, type Unit } from './series';

/** An axis that starts above zero would make a small gap look large. */
function fromZero(original: () => AutoscaleInfo | null, unit: Unit): AutoscaleInfo {
  const { minValue = 0, maxValue = 0 } = original()?.priceRange ?? {};
  return { priceRange: { minValue: Math.min(0, minValue), maxValue: Math.max(unit === 'score' ? 100 : 5, maxValue) } };
}

function draw(container: HTMLElement, series: Series[], unit: Unit) {
  const style = getComputedStyle(container);
  const color = (property: string) => style.getPropertyValue(property);
  const chart = createChart(container, {
    autoSize: true,
    handleScale: false,
    handleScroll: false,
    layout: {
      background: { color: 'transparent' },
      textColor: color('--color-muted-foreground'),
      fontFamily: style.fontFamily,
      fontSize: 11,
    },
    grid: { vertLines: { visible: false }, horzLines: { color: color('--color-border') } },
    crosshair: { horzLine: { visible: false, labelVisible: false } },
    // The bottom margin keeps TradingView's logo, which its licence requires, clear of the lines.
    rightPriceScale: {
      borderVisible: false,
      entireTextOnly: true,
      minimumWidth: AXIS_WIDTH,
      scaleMargins: { top: 0.08, bottom: 0.18 },
    },
    // The library crops the months at the edges, so MonthChart writes them.
    timeScale: { visible: false, fixLeftEdge: true, fixRightEdge: true, lockVisibleTimeRangeOnResize: true },
  });
  const hasNegatives = series.some(({ points }) => points.some(({ value }) => value < 0));
  const formatter = (value: number) => (value < -0.5 && !hasNegatives ? '' : formatAxisValue(value, unit));
  for (const [index, line] of series.entries())
    for (const run of monthRuns(line.points))
      chart
        .addSeries(LineSeries, {
          color: color(colorOfLine(index)),
          lineWidth: 2,
          lineVisible: run.length > 1,
          lineStyle: index > 0 ? LineStyle.Dashed : LineStyle.Solid,
          pointMarkersVisible: true,
          pointMarkersRadius: run.length > 1 ? 2.5 : 4,
          lastValueVisible: false,
          priceLineVisible: false,
          priceFormat: { type: 'custom', minMove: 1, formatter },
          autoscaleInfoProvider: (original: () => AutoscaleInfo | null) => fromZero(original, unit),
        })
        .setData(run);
  chart.addSeries(LineSeries).setData(timelineOf(series.flatMap(({ points }) => points)).map((time) => ({ time })));
  chart.timeScale().fitContent();
  return chart;
}

interface PlotProps {
  series: Series[];
  unit: Unit;
  onPoint(time: string | null): void;
}

export default function Plot({ series, unit, onPoint }: PlotProps) {
  const container = useRef<HTMLDivElement>(null);
  // Compared by content, as callers build their series anew on each render; a canvas is also redrawn for a new theme.
  const drawing = JSON.stringify({ series, theme: useTheme((state) => state.theme) });
  useEffect(() => {
    if (!container.current) return;
    const chart = draw(container.current, JSON.parse(drawing).series, unit);
    chart.subscribeCrosshairMove(({ time }) => onPoint(time ? String(time) : null));
    return () => chart.remove();
  }, [drawing, unit, onPoint]);
  return <div ref={container} className="size-full" />;
}
